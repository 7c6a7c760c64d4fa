from django.apps import AppConfig


class HomebrewConfig(AppConfig):
    name = "campaign.homebrew"

    def ready(self) -> None:
        from campaign.homebrew import cards, export, search

        cards.register()
        export.register()
        search.register()
