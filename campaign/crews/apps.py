from django.apps import AppConfig


class CrewsConfig(AppConfig):
    name = "campaign.crews"

    def ready(self) -> None:
        from campaign.crews import export, search

        export.register()
        search.register()
