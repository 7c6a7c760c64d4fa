"""News that leaves the app: mail, Discord and calendar feeds."""
