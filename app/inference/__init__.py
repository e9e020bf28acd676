"""The local neural models."""
