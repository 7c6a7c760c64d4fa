"""The GM screen, its buttons, and what they put on players' phones."""
