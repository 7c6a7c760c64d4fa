"""Starting a campaign and changing its settings."""
