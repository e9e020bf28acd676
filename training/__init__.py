"""Rebuilds the judge and the router from the data in training/data."""
