"""Reading this game's sheets, drafts, craft, holdings and enemies."""
