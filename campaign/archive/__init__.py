"""Whole campaigns at once: the demos, export and import, archiving and deletion."""
