from django.apps import AppConfig


class StoryConfig(AppConfig):
    name = "campaign.story"

    def ready(self) -> None:
        from campaign.story import export
        from campaign.story.plugins import contacts, jobs

        export.register()
        contacts.register()
        jobs.register()
