from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "campaign.notifications"
    label = "dispatch"  # Existing databases and backups name its tables and migrations by this.

    def ready(self) -> None:
        from campaign.notifications import cards, export

        cards.register()
        export.register()
