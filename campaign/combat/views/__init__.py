"""The table page, and the tracker pages that fights and fleet battles share."""
