from django.apps import AppConfig


class MotherConfig(AppConfig):
    name = "campaign.games.mother"

    def ready(self) -> None:
        from campaign.core import emblems
        from campaign.games.mother import faces, plugins
        from campaign.games.mother.emblems import EMBLEMS

        emblems.GAMES["mother"] = EMBLEMS
        faces.register()
        plugins.register()
