"""What changes a character."""
