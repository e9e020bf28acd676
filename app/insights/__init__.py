"""Staff's questions about the shop's own data, and its reviews."""
