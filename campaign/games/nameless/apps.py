from django.apps import AppConfig


class NamelessConfig(AppConfig):
    name = "campaign.games.nameless"

    def ready(self) -> None:
        from campaign.games.nameless import cards, export, plugins

        cards.register()
        export.register()
        plugins.register()
