"""Changes to accounts, their mail addresses and their API tokens."""
