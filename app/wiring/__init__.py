"""Builds the parts and keeps them running."""
