"""Keeping the unfinished work of any game's builder."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaign.characters.models import Character, Draft
from campaign.crews.lock import locked
from campaign.crews.models import Member


@contextmanager
def edit_draft(
    *, character: Character | None, by: Member, is_advance: bool = False
) -> Iterator[Draft]:
    """Hold the lock on the member's draft, and save it afterwards unless the block raises.

    A draft that changes is no longer `submitted`, since the GM has not seen it.
    """
    with locked(by.campaign, character):
        if character:
            character.require_control(by)
            character.require_active()
        draft = Draft.objects.saved_or_new(by, character, is_advance=is_advance)
        before = draft.fingerprint
        yield draft
        if draft.fingerprint != before:
            draft.submitted = False
        draft.save()


def discard_draft(*, character: Character | None, by: Member, is_advance: bool = False) -> None:
    """Throw a draft away. A new character's dice are kept, so starting over is not a reroll."""
    with locked(by.campaign):
        draft = by.drafts.filter(character=character, is_advance=is_advance).first()
        if draft and draft.rolls:
            Draft(pk=draft.pk, member=by, character=character, rolls=draft.rolls).save()
        elif draft:
            draft.delete()
