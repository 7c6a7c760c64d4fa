"""Reading homebrew, and working out what a change to it would do. Nothing here writes."""
