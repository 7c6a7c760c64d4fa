"""What the GM screen reads."""
