"""Notes on sessions, people, places and jobs."""
