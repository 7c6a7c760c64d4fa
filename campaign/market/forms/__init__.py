"""The market's forms, by who fills them in."""
