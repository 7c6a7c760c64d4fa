"""Automatic backups, outages, a full disk, and what a restore must not undo."""
