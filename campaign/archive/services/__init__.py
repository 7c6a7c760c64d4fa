"""Exporting, importing, archiving and deleting."""
