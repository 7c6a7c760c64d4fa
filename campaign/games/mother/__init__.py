"""What only Mother has: its builder, advances, rolls, wounds and wear."""
