from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "campaign.encounters"

    def ready(self) -> None:
        from campaign.encounters import cards, export, search

        cards.register()
        export.register()
        search.register()
