"""The forms of Mother."""
