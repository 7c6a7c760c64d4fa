"""What changes rumours, votes, clocks and consequences."""
