from typing import get_args

from django.apps import AppConfig
from django.db.models.signals import post_init, pre_save


class JournalConfig(AppConfig):
    name = "campaign.journal"

    def ready(self) -> None:
        from campaign.journal.models import Target
        from campaign.journal.services import stored_links

        for model in get_args(Target):
            post_init.connect(stored_links.remember_name, model)
            pre_save.connect(stored_links.tie_before_rename, model)
