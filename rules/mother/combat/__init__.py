"""Fights in Mother. `encounter.Encounter` puts the parts together."""
