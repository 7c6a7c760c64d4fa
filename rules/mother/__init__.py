"""Mother, a game of science-fiction horror."""
