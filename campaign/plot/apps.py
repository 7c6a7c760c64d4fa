from django.apps import AppConfig


class PlotConfig(AppConfig):
    name = "campaign.plot"

    def ready(self) -> None:
        from campaign.plot import export
        from campaign.plot.plugins import clocks, consequences, generators, votes

        export.register()
        clocks.register()
        consequences.register()
        generators.register()
        votes.register()
