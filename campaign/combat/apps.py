from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "campaign.combat"
    label = "fights"  # Existing databases and backups name its tables and migrations by this.

    def ready(self) -> None:
        from campaign.combat import cards, export, plugins, search

        cards.register()
        export.register()
        plugins.register()
        search.register()
