"""Reading this game's sheets and catalogues."""
