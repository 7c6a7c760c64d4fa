"""Characters: their builds and revisions, and the state that they are in."""
