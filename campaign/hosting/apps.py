import gc

from django.apps import AppConfig


class HostingConfig(AppConfig):
    name = "campaign.hosting"

    def ready(self) -> None:
        from campaign.hosting import cards

        cards.register()
        # This is the last of our apps. What they have loaded lasts as long as the process, so no
        # collection need walk it: that would be a third of a short command's time.
        gc.freeze()
