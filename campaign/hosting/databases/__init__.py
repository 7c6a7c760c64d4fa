"""Backing up and restoring each kind of database."""
