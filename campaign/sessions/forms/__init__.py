"""The forms for planning, playing and ending a session."""
