"""What is read about people, factions and jobs."""
