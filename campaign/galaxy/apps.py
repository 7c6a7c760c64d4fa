from django.apps import AppConfig


class GalaxyConfig(AppConfig):
    name = "campaign.galaxy"

    def ready(self) -> None:
        from campaign.galaxy import cards, export, plugins, search

        cards.register()
        export.register()
        plugins.register()
        search.register()
