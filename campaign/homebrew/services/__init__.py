"""Writing homebrew."""
