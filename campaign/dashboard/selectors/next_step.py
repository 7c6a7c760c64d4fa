"""The one thing that a player should do now, which their home page leads with."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from campaign.characters.models import Character
from campaign.sessions.models import Session, State
from campaign.sessions.services.replies import RollCall


class NextStep(NamedTuple):
    kind: Literal["recruit", "play", "spend", "choose", "reply"]
    chooser: Character | None = None
    """Whose level-up choices wait."""


def next_step(
    *,
    own: Sequence[Character],
    session: Session | None,
    has_money_at_stake: bool,
    roll_call: RollCall | None,
) -> NextStep | None:
    """Return the most pressing thing for the player of these characters, if anything waits."""
    if not own:
        return NextStep("recruit")
    if session and session.state == State.OPEN:
        return NextStep("play")
    if has_money_at_stake:
        return NextStep("spend")
    for character in own:
        # Points can be saved on purpose, so they press only until the player has had a look.
        if character.sheet.open_choices and not character.current.by_id:
            return NextStep("choose", character)
    if roll_call and (not roll_call.mine or roll_call.mine.outdated):
        return NextStep("reply")
    return None
