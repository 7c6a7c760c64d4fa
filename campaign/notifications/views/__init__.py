"""The pages for account mail, calendar feeds and Discord."""
