"""What is read about rumours, votes, clocks and consequences."""
