from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "campaign.notifications"
    label = "dispatch"  # Existing databases and backups name its tables and migrations by this.

    def ready(self) -> None:
        from campaign.crews.hooks import urgent_notices
        from campaign.notifications import cards, export
        from campaign.notifications.services import pushes

        cards.register()
        export.register()
        urgent_notices.connect(pushes.queue_notices)
