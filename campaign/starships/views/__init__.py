"""The pages of the Ship tab."""
