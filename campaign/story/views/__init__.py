"""The pages of people, factions and jobs."""
