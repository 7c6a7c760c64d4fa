from django.apps import AppConfig


class JournalConfig(AppConfig):
    name = "campaign.journal"

    def ready(self) -> None:
        from campaign.journal import cards, export, plugins, search

        cards.register()
        export.register()
        plugins.register()
        search.register()
