from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "campaign.characters"

    def ready(self) -> None:
        from campaign.characters import cards, export, faces, search

        cards.register()
        export.register()
        faces.register()
        search.register()
