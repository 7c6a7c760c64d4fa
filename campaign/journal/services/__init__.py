"""What changes notes and their links."""
