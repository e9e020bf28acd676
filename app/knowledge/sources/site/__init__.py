"""A help site as a source of documents."""
