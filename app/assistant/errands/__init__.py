"""Conversations about a customer's own order."""
