"""The kinds of entry that a campaign of Mother can add to the book."""
