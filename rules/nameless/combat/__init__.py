"""Fights in The Game With No Name. `fight.NamelessFight` puts the parts together."""
