from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "campaign.characters"

    def ready(self) -> None:
        from campaign.characters import cards, export, search

        cards.register()
        export.register()
        search.register()
