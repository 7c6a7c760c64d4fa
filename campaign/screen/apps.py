from django.apps import AppConfig


class ScreenConfig(AppConfig):
    name = "campaign.screen"

    def ready(self) -> None:
        from campaign.screen import cards, export, plugins

        cards.register()
        export.register()
        plugins.register()
