"""The story of a settled session, written from its ledger entries."""

from collections.abc import Iterator

from django.db.models import Sum
from django.utils.text import get_text_list

from campaign.characters.models import Status
from campaign.characters.services.health import is_dead
from campaign.ledger import services as ledger
from campaign.ledger.models import Kind, Transfer
from campaign.sessions import hooks
from campaign.sessions.models import Session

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
    attending = {each.character: each for each in session.attendances.select_related("character")}
    everyone = [*campaign.characters.kept(), None]
    kinds = ("xp", "loot", "evaporation")
    posted = ledger.posted(campaign, (session.effect(k, who) for k in kinds for who in everyone))
    loot = sum(posted[session.effect("loot", who)] for who in everyone)
    names = get_text_list([character.name for character in attending], "and") or "Nobody"
    haul = f" with {campaign.money(loot)} of loot" if loot or campaign.rules.evaporates else ""
    yield f"{names} came out of {session}{haul}."

    stories = hooks.GAMES[campaign.game].upkeep.stories(session) if session.closed_at else {}
    # What a newcomer buys is its kit, and no part of this story.
    played = campaign.characters.filter(attendances__session__number__lte=session.number)
    shoppers = {*played, None} if session.closed_at else set()
    for at, who in enumerate(everyone):
        own_stories = stories.get(who, []) if who else []
        said = []
        if who in attending:
            level = attending[who].level_reached
            said.append(f"earned {campaign.xp.show(posted[session.effect('xp', who)])}")
            if level:
                said.append(f"reached level {level}")
        if who in shoppers and (
            bought := _dearest_purchases(session, who.purse_id if who else None)
        ):
            said.append(f"bought {bought}")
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


def _dearest_purchases(session: Session, purse_id: int | None) -> str:
    """Return, in words, the dearest things that a purse bought during shore leave and kept."""
    purchases = Transfer.objects.filter(
        source=purse_id or ledger.crew_purse(session.campaign),
        kind=Kind.PURCHASE,
        pk__gt=session.ended_after_id or 0,
        pk__lte=session.closed_after_id or 0,
    ).annotate(refunded=Sum("refunds__amount", default=0))
    kept = [each for each in purchases.order_by("-amount") if each.refunded < each.amount]
    names = [each.reason.removeprefix("Bought ") for each in kept[:MOST_PURCHASES_NAMED]]
    if more := len(kept) - len(names):
        names.append(f"{more} more")
    return str(get_text_list([*names], "and"))
