"""Limits on what people type that several apps share, and that no model's column states."""

LONGEST_NAME = 80
LONGEST_REASON = 200
MOST_XP_AT_ONCE = 10_000_000


MB = 1024 * 1024

MOST_EXPORT_MEGABYTES = 130
"""Ten times a campaign of 500 sessions."""
