"""Fights in The Game With No Name. `brawl.Brawl` puts the parts together."""
