"""Changing a builder's draft, and saving it. Call each inside `edit_draft`, which stores it."""

from typing import Any, NamedTuple

from campaign.characters.models import Character, Revision
from campaign.characters.services import revisions
from campaign.games.nameless.selectors.builder import BASICS, CharacterBuilder
from campaign.games.nameless.services import growth
from rules.errors import Conflict, Fault, Invalid, refuse
from rules.nameless.build import Build, Pick
from rules.nameless.replaying_picks import MAKERS
from rules.nameless.sheet import NOT_ON_OFFER
from rules.parsing import Json, folded, parse


class SavedDraft(NamedTuple):
    character: Character
    advance: Revision | None = None
    """The revision that bought a batch of picks, if that is what was saved."""
    waits_for_gm: bool = False


def change_choices(builder: CharacterBuilder, **choices: Any) -> None:
    """Replace these parts of the draft's build, unless it could then not be read."""
    build = builder.draft.build | choices
    parse(Build, build)
    builder.draft.build = build
    builder.forget_sheet()


def add_pick(builder: CharacterBuilder, sent: Json) -> None:
    """Add a pick for the open subject, or refuse it. Another point of the last pick joins that."""
    before = builder.picks
    new = parse(Pick, {"on": builder.subject.name} | sent)
    if new.points >= 0 and new.key in builder.content.unlisted:
        raise Invalid(NOT_ON_OFFER)
    picks = list(before)
    last = parse(Pick, before[-1]) if before else None
    if last and _is_more_of(last, new):
        new = new.model_copy(update={"points": last.points + new.points})
        picks.pop()
    change_choices(builder, picks=[*picks, new.model_dump(exclude_defaults=True)])
    if fault := builder.steps[-1].fault:
        change_choices(builder, picks=before)
        raise Invalid(fault)
    if new.key in MAKERS and new.points > 0:
        builder.draft.subject = new.subject
        builder.draft.step = "endowments"


def _is_more_of(last: Pick, new: Pick) -> bool:
    """Return whether two picks differ only in their points, and both add or both remove."""
    is_same = last == new.model_copy(update={"points": last.points})
    return is_same and last.points * new.points > 0


def remove_pick(builder: CharacterBuilder, at: int) -> None:
    """Remove a pick. Whatever was picked for a companion, a shape or a vehicle goes with it."""
    picks = builder.picks
    gone = picks.pop(at)
    if gone["key"] in MAKERS:
        made = folded(gone.get("subject", ""))
        picks = [each for each in picks if folded(each.get("on", "")) != made]
    change_choices(builder, picks=picks)


def save_character(builder: CharacterBuilder) -> SavedDraft:
    """Create or revise the character from its draft, or send the picks to the GM to agree to."""
    draft = builder.draft
    character = builder.character
    me = builder.me
    refuse(Fault("", each) for each in builder.faults)
    if not draft.name:
        draft.step = BASICS
        draft.subject = ""
        raise Invalid("The character needs a name.")
    if not character:
        return SavedDraft(revisions.create(name=draft.name, build=builder.build, player=me, by=me))
    if not (builder.creating or builder.picks):
        raise Invalid("Nothing has been picked yet.")
    if builder.needs_the_gm:
        growth.ask_for_picks(character=character, picks=builder.picks, by=me)
        return SavedDraft(character, waits_for_gm=True)
    common: Json = {"character": character, "based_on": draft.based_on, "by": me}
    try:
        if not builder.creating:
            return SavedDraft(character, growth.develop(picks=builder.picks, **common))
        revisions.revise(name=draft.name, build=builder.build, **common)
    except Conflict as why:
        if draft.based_on == character.current.number:
            raise
        draft.based_on = character.current.number
        raise Conflict(f"{why} Your picks are still here. Check them, and save again.") from None
    return SavedDraft(character)
