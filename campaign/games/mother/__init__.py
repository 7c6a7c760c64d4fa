"""The pages of Mother: its builder, advances, rolls, wounds and wear."""
