from django.apps import AppConfig


class NamelessConfig(AppConfig):
    name = "campaign.games.nameless"

    def ready(self) -> None:
        from campaign.core import emblems
        from campaign.games.nameless import cards, export, faces, plugins
        from campaign.games.nameless.emblems import EMBLEMS

        emblems.GAMES["nameless"] = EMBLEMS
        cards.register()
        export.register()
        faces.register()
        plugins.register()
