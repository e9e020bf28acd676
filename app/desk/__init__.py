"""The support desk: tickets, drafts, approvals and written answers."""
