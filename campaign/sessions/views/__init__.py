"""The pages of a session, from its plan to the end of its shore leave."""
