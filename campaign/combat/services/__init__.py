"""Writes: running fights and fleet battles, awarding fights, and rolling into the log."""
