from django.apps import AppConfig


class NamelessConfig(AppConfig):
    name = "campaign.games.nameless"

    def ready(self) -> None:
        from campaign.core import emblems, pick_groups
        from campaign.games.nameless import cards, export, faces, plugins
        from campaign.games.nameless.emblems import EMBLEMS
        from campaign.games.nameless.pick_groups import GROUPS

        emblems.GAMES["nameless"] = EMBLEMS
        pick_groups.GAMES["nameless"] = GROUPS
        cards.register()
        export.register()
        faces.register()
        plugins.register()
