"""Other file formats, written out in Markdown's block structure."""
