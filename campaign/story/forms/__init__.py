"""The forms of people, factions and jobs."""
