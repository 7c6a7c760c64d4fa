from django.apps import AppConfig


class PlayersConfig(AppConfig):
    name = "campaign.players"

    def ready(self) -> None:
        from campaign.players import export

        export.register()
