"""The turn, from admission to the stored reply. Start at service.py."""
