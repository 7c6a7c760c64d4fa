"""The pages of homebrew."""
