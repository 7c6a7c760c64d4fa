"""Accounts, time zones and API tokens."""
