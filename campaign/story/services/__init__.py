"""What changes people, factions and jobs."""
