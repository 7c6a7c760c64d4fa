from django.apps import AppConfig


class MachinationsConfig(AppConfig):
    name = "campaign.games.machinations"

    def ready(self) -> None:
        from campaign.games.machinations import cards, export, plugins, search

        cards.register()
        export.register()
        plugins.register()
        search.register()
