"""This game's pages."""
