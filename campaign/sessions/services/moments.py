"""Marking notices as moments, and withdrawing those that stop being true.

Call everything inside locked().
"""

from collections.abc import Sequence
from typing import Any

from campaign.characters.models import Character
from campaign.crews.models import NewsKind, Notice
from campaign.crews.news import Message, notify_each
from campaign.sessions.models import Moment, MomentKind


def announce(
    told: Sequence[tuple[str, Moment]], kind: NewsKind | None = None
) -> list[Notice | None]:
    """Leave each text as a notice for a player, which Home shows as its unsaved moment's panel."""
    messages = []
    for text, moment in told:
        assert moment.session
        url = moment.session.get_absolute_url()
        messages.append(Message(moment.character.player_id, text, url))
    notices = notify_each(messages, kind)
    for (_, moment), notice in zip(told, notices, strict=True):
        if notice:
            moment.notice = notice
    Moment.objects.bulk_create(moment for _, moment in told if moment.notice_id)
    return notices


def withdraw(kind: MomentKind, **which: Any) -> None:
    """Delete the moments of this kind that match, together with their notices."""
    outdated = Moment.objects.filter(kind=kind, **which)
    Notice.objects.filter(pk__in=outdated.values("notice")).delete()


def record_level(*, character: Character, notice: Notice | None, **signal: object) -> None:
    """Have Home show the notice of a new level as a panel."""
    if notice:
        Moment.objects.create(
            notice=notice,
            kind=MomentKind.LEVEL,
            session=character.campaign.sessions.played().first(),
            character=character,
            level=character.level,
        )


def withdraw_lost_levels(*, character: Character, **signal: object) -> None:
    """Withdraw the news of any level that a character no longer has."""
    withdraw(MomentKind.LEVEL, character=character, level__gt=character.level)
