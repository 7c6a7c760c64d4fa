"""A fleet battle, as a state machine. `play` is the way in."""
