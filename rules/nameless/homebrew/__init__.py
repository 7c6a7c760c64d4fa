"""The kinds of entry that a campaign of The Game With No Name can add to the book."""
