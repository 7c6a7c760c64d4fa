"""People, factions and jobs in an export."""

from campaign.story.export import contacts, jobs


def register() -> None:
    """Add this app's models to every export and import."""
    contacts.register()
    jobs.register()
