"""The forms of the Ship tab."""
