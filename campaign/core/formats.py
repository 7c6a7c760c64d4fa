"""How values are written for people."""

MOMENT = "D j M Y, H:i T"
"""How a date and time is written for people, in the format of Django's `date` filter."""
