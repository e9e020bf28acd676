"""What can be done with an order, one file each."""
