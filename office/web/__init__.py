"""HTTP, served and requested."""
