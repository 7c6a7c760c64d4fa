"""The Django database backend for a site's SQLite file."""
