"""The embedded database: its Django backend, and its backups."""
