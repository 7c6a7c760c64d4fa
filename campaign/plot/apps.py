from django.apps import AppConfig


class PlotConfig(AppConfig):
    name = "campaign.plot"

    def ready(self) -> None:
        from campaign.plot import export
        from campaign.plot.plugins import generators, votes

        export.register()
        generators.register()
        votes.register()
