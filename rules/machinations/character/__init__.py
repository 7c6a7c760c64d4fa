"""A character: its stored build, the rules that bind it, and the sheet that it comes to."""
