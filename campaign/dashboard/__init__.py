"""The pages that gather from every app: home, the briefing, search, settings and the rules."""
