"""This game's writes: rolls, advances, wear and wounds."""
