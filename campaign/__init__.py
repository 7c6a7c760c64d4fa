"""The Django project: one app for each noun in a campaign."""
