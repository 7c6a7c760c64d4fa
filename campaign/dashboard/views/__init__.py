"""Home, the briefing, search, settings and the rules."""
