"""The pages of rumours, votes, clocks and consequences."""
