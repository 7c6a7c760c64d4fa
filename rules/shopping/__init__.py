"""What a ware would do for a character, and how to spend a purse, in any game."""
