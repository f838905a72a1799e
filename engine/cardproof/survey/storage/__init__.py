"""A survey's SQLite file."""
