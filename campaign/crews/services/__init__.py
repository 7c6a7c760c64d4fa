"""What changes who is in a campaign."""
