"""People, factions and jobs: the notes that have numbers and ties as well as text."""
