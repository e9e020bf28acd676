"""The support desk: tickets, drafts, notifications and reports."""
