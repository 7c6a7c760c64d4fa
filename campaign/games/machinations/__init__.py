"""What only Machinations has: its builder, its saved races and its rules of play."""
