from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "campaign.encounters"

    def ready(self) -> None:
        from campaign.encounters import export, faces, search

        export.register()
        faces.register()
        search.register()
