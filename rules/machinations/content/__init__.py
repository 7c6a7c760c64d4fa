"""The book's entries for characters, and the effects that they have on a sheet."""
