from django.apps import AppConfig


class FleetConfig(AppConfig):
    name = "campaign.fleet"

    def ready(self) -> None:
        from campaign.fleet import cards, export, search

        cards.register()
        export.register()
        search.register()
