"""Whole campaigns at once: the demos."""
