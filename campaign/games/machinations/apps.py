from django.apps import AppConfig


class MachinationsConfig(AppConfig):
    name = "campaign.games.machinations"

    def ready(self) -> None:
        from campaign.core import emblems
        from campaign.games.machinations import cards, export, faces, plugins, search
        from campaign.games.machinations.emblems import EMBLEMS

        emblems.GAMES["machinations"] = EMBLEMS
        cards.register()
        export.register()
        faces.register()
        plugins.register()
        search.register()
