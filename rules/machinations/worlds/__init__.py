"""Sectors of stars, and the worlds that are worth a visit."""
