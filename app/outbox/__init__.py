"""Webhooks and emails: queued with the change that causes them, and sent afterwards."""
