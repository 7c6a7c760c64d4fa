from typing import get_args

from django.apps import AppConfig
from django.db.models.signals import post_init, pre_save


class JournalConfig(AppConfig):
    name = "campaign.journal"

    def ready(self) -> None:
        from campaign.journal import ties
        from campaign.journal.models import Target

        for model in get_args(Target):
            post_init.connect(ties.remember_name, model)
            pre_save.connect(ties.tie_before_rename, model)
