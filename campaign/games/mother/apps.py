from django.apps import AppConfig


class MotherConfig(AppConfig):
    name = "campaign.games.mother"

    def ready(self) -> None:
        from campaign.core import emblems, pick_groups
        from campaign.games.mother import faces, plugins
        from campaign.games.mother.emblems import EMBLEMS
        from campaign.games.mother.pick_groups import GROUPS

        emblems.GAMES["mother"] = EMBLEMS
        pick_groups.GAMES["mother"] = GROUPS
        faces.register()
        plugins.register()
