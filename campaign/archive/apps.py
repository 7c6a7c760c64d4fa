from django.apps import AppConfig


class ArchiveConfig(AppConfig):
    name = "campaign.archive"

    def ready(self) -> None:
        from campaign.archive import export, search

        export.register()
        search.register()
