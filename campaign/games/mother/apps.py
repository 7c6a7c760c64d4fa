from django.apps import AppConfig


class MotherConfig(AppConfig):
    name = "campaign.games.mother"

    def ready(self) -> None:
        from campaign.games.mother import plugins

        plugins.register()
