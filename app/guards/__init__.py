"""Keeps personal data where it belongs."""
