"""How the journal hears that something which a note links to is being renamed."""

from typing import get_args

from django.db.models.signals import post_init, pre_save

from campaign.journal.models import Target
from campaign.journal.selectors import link_targets
from campaign.journal.services import stored_links
from campaign.sessions import hooks as session_hooks


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    session_hooks.without_secrets = link_targets.without_secrets
    for model in get_args(Target):
        post_init.connect(stored_links.remember_name, model)
        pre_save.connect(stored_links.tie_before_rename, model)
