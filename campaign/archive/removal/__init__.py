"""Putting a campaign away, deleting it, and deleting an account."""
