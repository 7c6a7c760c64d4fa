"""The forms of Machinations."""
