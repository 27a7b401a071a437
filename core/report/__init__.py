"""Reports and tables for people to read."""
