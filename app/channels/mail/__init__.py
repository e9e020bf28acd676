"""The way in by email."""
