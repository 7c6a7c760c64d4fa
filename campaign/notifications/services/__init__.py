"""Queueing and sending mail and Discord messages, and writing calendar feeds."""
