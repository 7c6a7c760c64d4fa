from django.apps import AppConfig


class StarshipsConfig(AppConfig):
    name = "campaign.starships"

    def ready(self) -> None:
        from campaign.starships import cards, export, plugins, search

        cards.register()
        export.register()
        plugins.register()
        search.register()
