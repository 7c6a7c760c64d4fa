"""What is announced: each change to a campaign, and whatever may end someone's access."""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save

from campaign.crews import hooks as crews
from campaign.live import bus
from campaign.players.models import ApiToken, Player


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    crews.ON_CHANGE.append(bus.announce_change)
    post_save.connect(_account_saved, Player)
    post_delete.connect(_token_deleted, ApiToken)
    post_delete.connect(_session_deleted, Session)


def _account_saved(instance: Player, **kwargs: Any) -> None:
    bus.publish(bus.Announcement(user=instance.pk))


def _token_deleted(instance: ApiToken, **kwargs: Any) -> None:
    bus.publish(bus.Announcement(user=instance.player_id))


def _session_deleted(instance: Session, **kwargs: Any) -> None:
    if user := instance.get_decoded().get(SESSION_KEY):
        bus.publish(bus.Announcement(user=int(user)))
