from django.apps import AppConfig


class HomebrewConfig(AppConfig):
    name = "campaign.homebrew"

    def ready(self) -> None:
        from campaign.homebrew import cards, export, plugins, search

        cards.register()
        export.register()
        plugins.register()
        search.register()
