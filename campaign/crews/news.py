"""Telling people what happened: the log for everyone, a notice for one, a bulletin for the chat.

Nothing is sent from here. Notices and bulletins are rows in the caller's transaction, and
`notifications` sends those that were committed.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from campaign.core.prepared import prepared
from campaign.crews import hooks
from campaign.crews.models import Activity, Bulletin, Campaign, Member, NewsKind, Notice


class Message(NamedTuple):
    """What `notify` takes, for leaving several notices at once."""

    member_id: int | None
    text: str
    url: str
    when: datetime | None = None


def log(campaign: Campaign, text: str, by: Member | None = None) -> Activity:
    """Add a line to the campaign's log, which every member can read."""
    return Activity.objects.create(campaign=campaign, by=by, text=text)


def notify(
    member_id: int | None,
    text: str,
    url: str,
    when: datetime | None = None,
    kind: NewsKind | None = None,
) -> Notice | None:
    """Leave a notice for a member, which is also mailed if they want. With no member, do nothing.

    `when` finishes the sentence, in their own time zone. One with a `kind` goes to their phone too.
    """
    return notify_each([Message(member_id, text, url, when)], kind)[0]


def notify_each(messages: Sequence[Message], kind: NewsKind | None = None) -> list[Notice | None]:
    """Do what `notify` does for each message, with the queries of one."""
    ids = list({each.member_id for each in messages if each.member_id})
    readers = {member.pk: member.user for member in _seats(ids)}
    notices: list[Notice | None] = []
    for member_id, text, url, when in messages:
        notice = None
        if member_id and (reader := readers.get(member_id)):
            notice = Notice(
                member_id=member_id,
                text=f"{text} {reader.local(when)}." if when else text,
                url=url,
                tries_left=Notice.TRIES if reader.gets_mail else 0,
            )
        notices.append(notice)
    saved = Notice.objects.bulk_create(filter(None, notices))
    if kind and saved:
        hooks.urgent_notices.send(Notice, notices=saved, kind=kind)
    return notices


@prepared
def _seats(ids: list[int]) -> QuerySet[Member]:
    return Member.objects.taken().filter(pk__in=ids).select_related("user")


def broadcast(campaign: Campaign, text: str, when: datetime | None = None) -> None:
    """Queue a message for the group's chat channel, if it has one. Every player reads it."""
    if _if_it_has_a_channel(campaign):
        campaign.bulletins.create(text=text, when=when, tries_left=Bulletin.TRIES)


@prepared
def _if_it_has_a_channel(campaign: Campaign) -> QuerySet[Campaign, int]:
    itself = Campaign.objects.filter(pk=campaign.pk)
    return itself.filter(webhook__is_dead=False).values_list("pk", flat=True)


def tell_everyone(
    text: str, url: str, by: Member, when: datetime | None = None, kind: NewsKind | None = None
) -> None:
    """Leave a notice for each of the other members, and queue a message for the chat channel."""
    others = by.campaign.members.present().exclude(pk=by.pk)
    notify_each([Message(each.pk, text, url, when) for each in others], kind)
    broadcast(by.campaign, text, when)


def withdraw(campaign_id: int, url: str, starting: str = "") -> None:
    """Delete the notices that lead to this page and start so, once what they ask is settled."""
    notices = Notice.objects.filter(member__campaign=campaign_id, url=url)
    notices.filter(text__startswith=starting).delete()
