"""One message for each player about a shore leave: the notices of its closing, under one title.

Home shows them together, and they are mailed together. Call everything inside locked().
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Max, Q, QuerySet

from campaign.core.prepared import prepared
from campaign.crews.models import Campaign, Notice, Role
from campaign.crews.news import Message, notify, notify_each
from campaign.sessions import hooks
from campaign.sessions.models import Moment, MomentKind, Session, attendances_of


def title_of(session: Session) -> str:
    return f"Your shore leave after {session}"


@contextmanager
def gathering(session: Session) -> Iterator[None]:
    """Make a digest of the notices that the closing inside the block leaves.

    After a reopening it holds only what is new.
    """
    notices = Notice.objects.filter(member__campaign=session.campaign)
    latest = max(_latest_notices(session.campaign), default=0)
    is_first_closing = not session.closed_after_id
    yield
    title = title_of(session)
    if is_first_closing:
        _add_levels(session)
        _add_news(session)
    else:
        told = set(notices.filter(digest=title, pk__lte=latest).values_list("member", "text"))
        for notice in notices.filter(pk__gt=latest):
            if (notice.member_id, notice.text) in told:
                notice.delete()
    unread = Moment.objects.filter(session=session).values("notice")  # Such as the payout.
    players = notices.filter(member__role=Role.PLAYER)
    players.filter(Q(pk__gt=latest) | Q(pk__in=unread)).update(digest=title)


@prepared
def _latest_notices(campaign: Campaign) -> QuerySet[Notice, int]:
    """Return the id of each member's latest notice."""
    by_member = Notice.objects.filter(member__campaign=campaign).order_by().values("member")
    return by_member.annotate(latest=Max("pk")).values_list("latest", flat=True)


def add_quietly(notice: Notice | None, session: Session) -> None:
    """Put a notice in a digest that has already gone out, so that it is shown but not mailed."""
    if notice:
        notice.digest = title_of(session)
        notice.tries_left = 0
        notice.save()


def _add_levels(session: Session) -> None:
    """Tell of each level that the session brought, in place of a notice that is still unread."""
    for each in attendances_of(session):
        if not each.level_reached:
            continue
        character = each.character
        which = {"session": session, "character": character, "level": each.level_reached}
        unread = Moment.objects.filter(kind=MomentKind.LEVEL, **which).first()
        text = unread.notice.text if unread else f"{character} reached level {each.level_reached}."
        notice = notify(character.player_id, text, character.get_absolute_url())
        if unread and notice:
            Moment.objects.filter(pk=unread.pk).update(notice=notice)
            unread.notice.delete()


def _add_news(session: Session) -> None:
    players = session.campaign.members.present().filter(role=Role.PLAYER)
    notify_each(
        [
            Message(player.pk, line.text, line.url)
            for lines_of in hooks.DIGEST
            for line in lines_of(session)
            for player in players
            if line.member_id in (None, player.pk)
        ]
    )
