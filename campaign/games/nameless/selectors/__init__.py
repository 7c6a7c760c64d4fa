"""Reading this game's sheets, drafts and checks."""
