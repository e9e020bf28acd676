"""A customer-service assistant that answers from a shop's own documents."""
