"""What consequences plug into a closing, the inbox, Home, the screen, the star map and search."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.template import Context
from django.urls import reverse

from campaign.core.search_registry import Findable, Group, add_source, searchable
from campaign.core.slots import Piece, add_to_slot
from campaign.crews.models import Member
from campaign.journal import hooks as journal
from campaign.journal.models import Note
from campaign.market import hooks as market
from campaign.plot import hooks
from campaign.plot.models import Headline
from campaign.plot.selectors.inbox import count_waiting
from campaign.plot.services import consequences, proposing
from campaign.sessions import hooks as sessions
from campaign.sessions.models import Session

NEWS = "plot/news/card.html"
LATEST = 6
"""How many pieces of news the star map shows."""
ON_HOME = 3
ON_A_WORLD = 20


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    sessions.AFTER_SETTLING.append(proposing.after_settling)
    sessions.DIGEST.append(_news_of_the_leave)
    market.BEFORE_LAPSING.append(proposing.note_lapsed_pawn)
    journal.WHEN_MERGING.append(_hand_over)
    hooks.SHARED_TRAYS.append(
        hooks.Tray(
            "consequence",
            "plot/inbox/consequences.html",
            lambda campaign: campaign.consequences.waiting(),
            lambda row, by: consequences.accept(consequence=row, by=by),
        )
    )
    add_to_slot("home-to-do", Piece(5, "plot/inbox/waiting.html", _waiting))
    add_to_slot("screen-plan", Piece(10, "plot/inbox/plan_button.html"))
    add_to_slot("home-place", Piece(15, NEWS, _news_for_players, needs=[Headline.objects.all()]))
    add_to_slot("galaxy-news", Piece(10, NEWS, _latest_news))
    add_to_slot("star-map", Piece(10, "plot/news/marks.html", _worlds_in_the_news))
    add_to_slot("world", Piece(5, NEWS, _news_of_world))
    add_source(Group(16, "news", "News"), _news)
    add_source(Group(17, "consequences", "Consequences"), _open_consequences)


def _waiting(page: Context) -> dict[str, Any]:
    return {"waiting": count_waiting(page["campaign"]) if page["me"].is_gm else 0}


def _latest_news(page: Context, most: int = LATEST) -> dict[str, Any]:
    return {"headlines": page["campaign"].headlines.seen_by(page["me"])[:most]}


def _news_for_players(page: Context) -> dict[str, Any]:
    return {"headlines": []} if page["me"].is_gm else _latest_news(page, ON_HOME)


def _worlds_in_the_news(page: Context) -> dict[str, Any]:
    return {"in_the_news": {each.world_id for each in _latest_news(page)["headlines"]}}


def _news_of_world(page: Context) -> dict[str, Any]:
    headlines = page["world"].headlines.seen_by(page["me"])[:ON_A_WORLD]
    return {"headlines": headlines, "on_own_page": True}


def _news(me: Member) -> Iterator[Findable]:
    for each in me.campaign.headlines.seen_by(me):
        entry = searchable(f"News from {each.world or 'port'}", each.text)
        yield Findable(entry, f"After session {each.after_session}", each.get_absolute_url)


def _open_consequences(me: Member) -> Iterator[Findable]:
    if me.is_gm:
        inbox = partial(reverse, "inbox", args=[me.campaign_id])
        for each in me.campaign.consequences.filter(thread__is_over=False).in_full():
            entry = searchable(str(each), each.words.text, each.thread.cause)
            yield Findable(entry, each.get_state_display(), inbox)


def _hand_over(secret: Note, public: Note) -> None:
    """Have threads follow a person, a faction or a job into the note that it is merged with."""
    campaign = public.campaign
    if contact := campaign.contacts.filter(note=public).first():
        campaign.threads.filter(contact__note=secret).update(contact=contact)
        campaign.threads.filter(person__note=secret).update(person=contact)
    if job := campaign.jobs.filter(note=public).first():
        campaign.threads.filter(job__note=secret).update(job=job)
        campaign.consequences.filter(job__note=secret).update(job=job)


def _news_of_the_leave(session: Session) -> Iterator[sessions.DigestLine]:
    """Yield the public news of the last closing, which the GM has accepted since."""
    closed = session.campaign.sessions.played().exclude(closed_at=None)
    if last := closed.exclude(pk=session.pk).first():
        news = session.campaign.headlines.filter(after_session=last.number or 0)
        for each in news.exclude(world__is_revealed=False).select_related("world").reverse():
            yield sessions.DigestLine(f"In the news: {each}", each.get_absolute_url())
