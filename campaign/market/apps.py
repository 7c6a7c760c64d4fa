from django.apps import AppConfig


class MarketConfig(AppConfig):
    name = "campaign.market"

    def ready(self) -> None:
        from campaign.market import cards, export, plugins, search

        cards.register()
        export.register()
        plugins.register()
        search.register()
