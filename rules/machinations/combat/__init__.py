"""Fights between people and between craft. `skirmish.Skirmish` puts the parts together."""
