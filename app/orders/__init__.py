"""Customers' orders, the rules for returning them, and the approvals that returns wait for."""
