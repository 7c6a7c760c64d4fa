"""The forms of homebrew."""
