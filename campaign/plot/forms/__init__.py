"""The forms of rumours, votes, clocks and consequences."""
