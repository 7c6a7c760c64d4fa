"""The mechanics of each game: pure Python, with no database, clock or global randomness."""
