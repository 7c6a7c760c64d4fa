"""People, factions and jobs in an export."""

from campaign.story.export import contacts, jobs


def register() -> None:
    contacts.register()
    jobs.register()
