from django.apps import AppConfig


class StoryConfig(AppConfig):
    name = "campaign.story"

    def ready(self) -> None:
        from campaign.story import export
        from campaign.story.plugins import contacts, jobs, recaps, rewards

        export.register()
        contacts.register()
        jobs.register()
        recaps.register()
        rewards.register()
