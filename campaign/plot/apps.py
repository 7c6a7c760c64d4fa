from django.apps import AppConfig


class PlotConfig(AppConfig):
    name = "campaign.plot"

    def ready(self) -> None:
        from campaign.plot import export

        export.register()
