"""The sources of Jekyll, Hugo, Docusaurus and MkDocs sites, read as their published pages."""
