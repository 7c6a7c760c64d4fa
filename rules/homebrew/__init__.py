"""A campaign's own entries, in any game: how they are described, and how they join the book's."""
