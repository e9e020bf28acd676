"""Where documents come from: the folder, and staff's uploads."""
