"""Machinations of the Space Princess. `M12` and the like name entries in `rulings`."""
