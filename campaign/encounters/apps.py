from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "campaign.encounters"

    def ready(self) -> None:
        from campaign.encounters import cards, export, faces, search

        cards.register()
        export.register()
        faces.register()
        search.register()
