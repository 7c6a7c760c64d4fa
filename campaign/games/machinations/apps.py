from django.apps import AppConfig


class MachinationsConfig(AppConfig):
    name = "campaign.games.machinations"

    def ready(self) -> None:
        from campaign.core import emblems, pick_groups
        from campaign.games.machinations import (
            cards,
            export,
            faces,
            offline,
            packs,
            plugins,
            search,
        )
        from campaign.games.machinations.emblems import EMBLEMS
        from campaign.games.machinations.pick_groups import GROUPS

        emblems.GAMES["machinations"] = EMBLEMS
        pick_groups.GAMES["machinations"] = GROUPS
        cards.register()
        export.register()
        faces.register()
        offline.register()
        packs.register()
        plugins.register()
        search.register()
