"""Fate starships, their crews' stations, and what fleet battles add to `combat`."""
