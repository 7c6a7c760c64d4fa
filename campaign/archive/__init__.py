"""Whole campaigns at once: the demo."""
