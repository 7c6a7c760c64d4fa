"""Putting notifications in the outbox. Call these inside the transaction that causes them."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from campaign.core.prepared import prepared
from campaign.crews.models import Campaign, Member, NewsKind, Notice
from campaign.live import hooks as live
from campaign.notifications.models import Device, Push

NEWS_LASTS = timedelta(days=2)
TURN_LASTS = timedelta(minutes=5)
"""How long each is worth delivering."""


def queue(member_id: int, kind: NewsKind, text: str, url: str, **more: Any) -> None:
    """Queue a notification for each of a member's devices."""
    lasts = TURN_LASTS if kind == NewsKind.TURN else NEWS_LASTS
    shared = {"member_id": member_id, "kind": kind, "text": text, "url": url, **more}
    shared |= {"expires": timezone.now() + lasts, "tries_left": Push.TRIES}
    devices = Device.objects.filter(player__memberships=member_id)
    Push.objects.bulk_create(Push(device=each, **shared) for each in devices)


def queue_notices(*, notices: list[Notice], kind: NewsKind, **signal: object) -> None:
    """Queue a notification of each notice whose member has a device."""
    with_devices = set(_those_with_devices([each.member_id for each in notices]))
    for notice in notices:
        if notice.member_id in with_devices:
            queue(notice.member_id, kind, notice.text, notice.url, notice=notice)


@prepared
def _those_with_devices(ids: list[int]) -> QuerySet[Device, int]:
    theirs = Device.objects.filter(player__memberships__in=ids)
    return theirs.values_list("player__memberships", flat=True)


@prepared
def _a_device(campaign: Campaign) -> QuerySet[Device]:
    """Return one of the devices of the campaign's members, if they have any."""
    return Device.objects.filter(player__memberships__campaign=campaign)[:1]


def follow_turns(by: Member) -> None:
    """Tell each player who has just come up, once, and withdraw the turns that have passed.

    The GMs are left out, since they are running the fight, and so is whoever made the move.
    """
    campaign = by.campaign
    if not _a_device(campaign):
        return
    members = list(campaign.members.present())
    turns = {pk: turn for ask in live.TURNS for pk, turn in ask(campaign, members).items()}
    told = Push.objects.filter(member__campaign=campaign, kind=NewsKind.TURN)
    told.exclude(member__in=turns).delete()
    for member in members:
        turn = turns.get(member.pk)
        if not turn or member.is_gm or told.filter(member=member, turn=turn.key).exists():
            continue
        told.filter(member=member).delete()
        queue(member.pk, NewsKind.TURN, f"{turn.name} is up.", turn.url, turn=turn.key)
        if member.pk == by.pk:
            told.filter(member=member).update(tries_left=0)


def forget_old() -> None:
    """Delete the notifications that were sent long ago, or are no longer worth sending."""
    Push.objects.filter(expires__lt=timezone.now() - NEWS_LASTS).delete()
