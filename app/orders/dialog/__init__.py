"""The conversation that finds out whose order is meant, and what to do with it."""
