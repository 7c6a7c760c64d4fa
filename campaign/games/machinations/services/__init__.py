"""This game's writes, a module for each subject."""
