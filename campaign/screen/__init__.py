"""Game night: a session's scenes, what is shown to players, and the GM screen."""
