"""Where documents come from: the folder, help sites, and staff's uploads."""
