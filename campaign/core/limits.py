"""Limits on what people type that several apps share, and that no model's column states."""

LONGEST_NAME = 80
LONGEST_REASON = 200
MOST_XP_AT_ONCE = 10_000_000


MB = 1024 * 1024

MOST_PICTURE_MEGABYTES = 24
PICTURE_TOO_LARGE = f"A picture can be at most {MOST_PICTURE_MEGABYTES} MB."
PICTURE_FORMATS = f"JPEG, HEIC, PNG, WebP or GIF, up to {MOST_PICTURE_MEGABYTES} MB."
MOST_EXPORT_MEGABYTES = 130
"""Ten times a campaign of 500 sessions."""
