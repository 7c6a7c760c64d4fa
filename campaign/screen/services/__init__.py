"""What changes scenes, and what shows things to players."""
