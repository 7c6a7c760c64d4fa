"""Gathering moments into comic panels, for Home and for a session's page."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from campaign.ledger import services as ledger
from campaign.sessions import hooks
from campaign.sessions.models import Moment, MomentKind, Session

QUIPS = {
    MomentKind.PAYOUT: (
        "Count it again. Slower.",
        "And they said crime doesn’t pay!",
        "This time we save some. Really.",
        "Nearly worth getting shot at.",
    ),
    MomentKind.LEVEL: (
        "I feel taller. Am I taller?",
        "Somebody warn the galaxy.",
        "I meant to do all of that.",
    ),
    MomentKind.EVAPORATION: (
        "It was right here a minute ago!",
        "Easy come, easy orbit.",
        "Has anyone checked the other spacesuit?",
    ),
    MomentKind.MORNING_AFTER: (
        "Who turned the suns up?",
        "Never again. Until next time.",
        "Whose boots are these?",
    ),
}
NOTHING_PAID = "Well, we had our health. Mostly."


class Panel(NamedTuple):
    """The moments of one kind that followed one session."""

    kind: MomentKind
    session: Session | None
    moments: list[Moment]

    @property
    def template(self) -> str:
        return f"sessions/moments/{self.kind.name.lower()}.html"

    @property
    def label(self) -> str:
        """Its name for screen readers, which no other panel on the page has."""
        return f"{self.kind.label}, session {self.session_number}"

    @property
    def money(self) -> int:
        return sum(each.money for each in self.moments)

    @property
    def is_correction(self) -> bool:
        return any(each.is_correction for each in self.moments)

    @property
    def session_number(self) -> int:
        return self.moments[0].session_number

    @property
    def quip(self) -> str:
        """A line for its balloon, which is the same for everyone who sees it."""
        if self.kind == MomentKind.PAYOUT and not (self.money or any(m.xp for m in self.moments)):
            return NOTHING_PAID
        quips = QUIPS[self.kind]
        return quips[self.session_number % len(quips)]


def in_panels(moments: Iterable[Moment]) -> list[Panel]:
    """Return the panels of these moments: the latest session's first, in the order of events."""
    grouped = defaultdict(list)
    for moment in moments:
        grouped[MomentKind(moment.kind), moment.session].append(moment)
    panels = [Panel(kind, session, group) for (kind, session), group in grouped.items()]
    return sorted(panels, key=lambda each: (-each.session_number, [*MomentKind].index(each.kind)))


def moments_after_payout(session: Session) -> Iterator[Moment]:
    """Yield unsaved moments for a paid session's new levels, evaporation and nights out."""
    campaign = session.campaign
    for each in session.attendances.select_related("character__revision", "character__campaign"):
        if each.level_reached:
            yield Moment(
                kind=MomentKind.LEVEL,
                session=session,
                character=each.character,
                level=each.level_reached,
            )
    if not session.closed_at:
        return
    characters = campaign.characters.kept().select_related("revision")
    effects = {session.effect("evaporation", who): who for who in (*characters, None)}
    posted = ledger.posted(campaign, effects)
    for effect, who in effects.items():
        if lost := -posted[effect]:
            yield Moment(kind=MomentKind.EVAPORATION, session=session, character=who, money=lost)
    for character, stories in hooks.GAMES[campaign.game].upkeep.stories(session).items():
        for story in stories:
            yield Moment(
                kind=MomentKind.MORNING_AFTER,
                session=session,
                character=character,
                story=story,
            )
