"""The story of a settled session, written from its ledger entries."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Sum
from django.utils.text import get_text_list

from campaign.characters.models import Character, Status
from campaign.characters.services.health import is_dead
from campaign.core.prepared import prepared
from campaign.crews.models import Campaign
from campaign.ledger import services as ledger
from campaign.ledger.models import Kind, Owner, Transfer
from campaign.sessions import hooks
from campaign.sessions.models import Attendance, Session, attendances_of

EXCUSES = (
    "on a tab that nobody remembers opening",
    "on a sure thing at the slug races",
    "on docking fees, then fines for the docking fees",
    "on a round for the entire space station",
    "on a map to a planet that turned out to be a moon",
    "on a hotel suite with its own weather",
    "on shares in a perpetual motion start-up",
)
MOST_PURCHASES_NAMED = 5


def write(session: Session) -> str:
    """Return the text of a session's recap."""
    return "\n\n".join(_paragraphs(session))


def rewrite(session: Session) -> None:
    """Save the recap afresh, if the session has one yet."""
    if session.recap:
        session.recap = write(session)
        session.save(update_fields=["recap"])


def _paragraphs(session: Session) -> Iterator[str]:
    """Yield a recap's paragraphs: the loot, what each character did, and the closing notes."""
    campaign = session.campaign
    attending = {each.character: each for each in attendances_of(session)}
    everyone = [*_kept_characters(campaign), None]
    kinds = ("xp", "loot", "evaporation")
    posted = ledger.posted(campaign, (session.effect(k, who) for k in kinds for who in everyone))
    loot = sum(posted[session.effect("loot", who)] for who in everyone)
    names = get_text_list([character.name for character in attending], "and") or "Nobody"
    haul = f" with {campaign.money(loot)} of loot" if loot or campaign.rules.evaporates else ""
    yield f"{names} came out of {session}{haul}."

    stories = hooks.GAMES[campaign.game].upkeep.stories(session) if session.closed_at else {}
    purchases = _purchases_kept(session) if session.closed_at else {}
    for at, who in enumerate(everyone):
        own_stories = stories.get(who, []) if who else []
        said = []
        if who in attending:
            level = attending[who].level_reached
            said.append(f"earned {campaign.xp.show(posted[session.effect('xp', who)])}")
            if level:
                said.append(f"reached level {level}")
        if bought := purchases.get(who.purse_id if who else None):
            said.append(f"bought {_in_words(bought)}")
        clauses = [get_text_list([*said], "and")] if said else []
        if lost := -posted[session.effect("evaporation", who)]:
            if own_stories:
                clauses.append(f"blew {campaign.money(lost)} on a night out")
            elif who and (who.status == Status.DEAD or is_dead(who)):
                clauses.append(f"left {campaign.money(lost)} unspent")
            else:
                excuse = EXCUSES[(session.pk + at) % len(EXCUSES)]
                clauses.append(f"blew {campaign.money(lost)} {excuse}")
        if clauses:
            lines = [f"{', then '.join(map(str, clauses))}.", *own_stories]
            yield " ".join(f"{who or 'The crew'} {line}" for line in lines)
    if session.closed_at:
        yield from hooks.GAMES[campaign.game].upkeep.paragraphs(session)
    if notes := [*session.closing_notes, *session.closing_warnings]:
        yield "\n".join(["Final spending:", *notes])
    if session.continued:
        yield "To be continued…"


def _purchases_kept(session: Session) -> dict[int | None, list[str]]:
    """Return what was bought during shore leave and kept, dearest first, by purse.

    The crew's is under None. What a newcomer buys is its kit, and no part of this story.
    """
    between = session.ended_after_id or 0, session.closed_after_id or 0
    found = defaultdict(list)
    for _, purse, owner, reason in _purchases(session.campaign, session.number or 0, *between):
        found[None if owner == Owner.CREW else purse].append(reason.removeprefix("Bought "))
    return found


@prepared
def _purchases(campaign: Campaign, number: int, after: int, until: int) -> QuerySet[Transfer, Any]:
    """Return the purchases between two transfers, by the crew or by who had played by a session."""
    played = Attendance.objects.filter(
        character__purse=OuterRef("source"), session__number__lte=number
    )
    purchases = campaign.transfers.filter(kind=Kind.PURCHASE, pk__gt=after, pk__lte=until)
    theirs = purchases.filter(Q(source__owner=Owner.CREW) | Exists(played))
    kept = theirs.alias(back=Sum("refunds__amount", default=0)).filter(back__lt=F("amount"))
    return kept.order_by("-amount", "pk").values_list("pk", "source", "source__owner", "reason")


@prepared
def _kept_characters(campaign: Campaign) -> QuerySet[Character]:
    return campaign.characters.kept()


def _in_words(bought: list[str]) -> str:
    """Return the first few of these things, and how many more there are."""
    names = bought[:MOST_PURCHASES_NAMED]
    if more := len(bought) - len(names):
        names.append(f"{more} more")
    return str(get_text_list([*names], "and"))
