"""A campaign's own traits, classes, wares and tables, and the book's entries that it hides."""
