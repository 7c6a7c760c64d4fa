from django.apps import AppConfig


class GalaxyConfig(AppConfig):
    name = "campaign.galaxy"

    def ready(self) -> None:
        from campaign.galaxy import cards, export, search

        cards.register()
        export.register()
        search.register()
