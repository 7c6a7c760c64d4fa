"""What is read of the journal. Who may see a note is in `models`."""
