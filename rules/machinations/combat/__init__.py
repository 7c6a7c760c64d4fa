"""Fights between people and between craft. `fight.MachinationsFight` puts the parts together."""
