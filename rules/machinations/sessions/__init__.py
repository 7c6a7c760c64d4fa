"""What a session is worth in XP, and the carousing that follows it."""
