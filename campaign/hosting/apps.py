from django.apps import AppConfig


class HostingConfig(AppConfig):
    name = "campaign.hosting"

    def ready(self) -> None:
        from campaign.hosting import cards

        cards.register()
