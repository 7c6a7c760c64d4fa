"""Giving a character to another player, and what happens when its player leaves."""

from campaign.characters import hooks
from campaign.characters.models import Character
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import log, notify
from campaign.crews.services import membership as crews
from rules.errors import Conflict


def hand_over(*, character: Character, to: Member | None, by: Member) -> None:
    """Give a character to another player, or to nobody."""
    by.require_gm()
    with locked(by.campaign, character, to) as campaign:
        if to and to.removed_at:
            raise Conflict(f"{to} has left the campaign.")
        change_player(character, to)
        log(campaign, f"{character} is now played by {to or 'nobody'}.", by)
        notify(character.player_id, f"{character} is yours to play.", character.get_absolute_url())
        hooks.got_player.send(Character, character=character, by=by)


def remove_member(*, member: Member, by: Member) -> None:
    """Take a member out of the campaign. Their characters stay, for the GM to play or hand on."""
    with locked(by.campaign):
        crews.remove(member=member, by=by)
        for character in member.characters.all():
            change_player(character, None)


def change_player(character: Character, to: Member | None) -> None:
    """Give the character another player, or none. Call inside locked().

    Its private notes are put aside for whoever had it, and come back if the character does.
    """
    if character.player_id == (to.pk if to else None):
        return
    if character.notes:
        character.earlier_notes.create(author_id=character.player_id, text=character.notes)
    theirs = character.earlier_notes.filter(author=to)
    character.notes = "\n\n".join(each.text for each in theirs)
    theirs.delete()
    character.player = to
    character.story_version += 1  # Or an open page would save the old notes for the new player.
    character.save()
