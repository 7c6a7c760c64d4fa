"""The story between sessions, as seeded rules."""
