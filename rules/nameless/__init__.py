"""The Game With No Name."""
