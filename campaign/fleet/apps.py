from django.apps import AppConfig


class FleetConfig(AppConfig):
    name = "campaign.fleet"

    def ready(self) -> None:
        from campaign.fleet import cards, export, plugins, search

        cards.register()
        export.register()
        plugins.register()
        search.register()
