"""Writes to ships, and what a battle adds to the tracker in `combat`."""
