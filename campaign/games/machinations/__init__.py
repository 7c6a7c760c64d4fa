"""What only Machinations has: its builder, workshop, bestiary, craft, holdings and carousing."""
