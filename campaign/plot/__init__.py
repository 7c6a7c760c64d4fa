"""The story between sessions: rumours, votes, clocks, and the consequences of play."""
