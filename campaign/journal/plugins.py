"""How the journal hears that something which a note links to is being renamed."""

from typing import get_args

from django.db.models.signals import post_init, pre_save

from campaign.journal.models import Target
from campaign.journal.services import stored_links


def register() -> None:
    for model in get_args(Target):
        post_init.connect(stored_links.remember_name, model)
        pre_save.connect(stored_links.tie_before_rename, model)
