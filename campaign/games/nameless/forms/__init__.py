"""The forms of The Game With No Name."""
