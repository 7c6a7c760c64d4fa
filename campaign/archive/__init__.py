"""Whole campaigns at once: the demos, export and import, backups and removal."""
