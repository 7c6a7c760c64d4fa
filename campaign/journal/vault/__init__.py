"""The journal as an Obsidian vault in a zip. Nothing here writes to the database."""
