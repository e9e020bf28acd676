"""The nova-assistant command."""
