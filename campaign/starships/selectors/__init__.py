"""Reading a ship: its crew, its hold and its log."""
