"""The GM's pages for encounters."""
