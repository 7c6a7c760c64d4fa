"""Fights in Mother. `fight.MotherFight` puts the parts together."""
