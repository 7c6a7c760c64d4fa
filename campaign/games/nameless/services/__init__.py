"""This game's writes: drafts, advances, checks, and Yin and Yang."""
