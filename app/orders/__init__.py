"""Customers' own orders: who may see them, what can be done with them, and the rules for returns."""
