from django.apps import AppConfig
from django.core import checks

from campaign.core.checks import check_catalogues


class CoreConfig(AppConfig):
    name = "campaign.core"

    def ready(self) -> None:
        checks.register(check_catalogues)
