"""The kinds of entry that a GM can add to Machinations."""
