"""What is read from a session's ledger entries."""
