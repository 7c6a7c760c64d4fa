"""Reading the campaign's rows into the scene that a fight's rules work on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac
from django.utils.functional import SimpleLazyObject

from campaign.characters.models import SHEET_RELATIONS, Character, Status
from campaign.combat import hooks
from campaign.combat.models import Combat, Fight
from campaign.core.dice import app_dice
from campaign.core.prepared import prefetch, prepared
from campaign.crews.models import Campaign, Member
from campaign.market.models import Item
from campaign.pictures.faces import face_of
from rules.dice import RealDice, Roller, roller
from rules.fights.joining import follow_renaming
from rules.fights.roster import Person, Roster
from rules.fights.scene import Scene
from rules.fights.seat import Seat
from rules.fights.state import State
from rules.registry import SCENES


@prepared
def running_fights(campaign: Campaign) -> QuerySet[Fight]:
    """Return the fight that is running, if one is. A campaign never has two."""
    return campaign.fights.running()


def scene_of(fight: Fight, me: Member) -> Scene:
    """Return the fight as this member plays it, up to date with the characters and their items."""
    campaign = me.campaign
    state = State.model_validate(fight.state)
    characters = characters_of(campaign, also=[c.character or c.master for c in state.combatants])
    roster = roster_of(campaign, characters)
    own = [pk for pk, each in characters.items() if each.player_id == me.pk]
    seat = Seat(me.roll, me.is_gm, own, enemy_dice(fight, me), app_dice)
    scene = SCENES[campaign.game](state, roster, seat)
    for each in [*scene]:
        if each.item and each.item not in roster.items:
            scene.remove(each)
        elif each.item:
            follow_renaming(scene, each)
        elif each.character and not characters[each.character].is_active:
            each.out = characters[each.character].status
        elif each.character and each.out in Status.values:  # Its death or retirement is undone.
            each.out = ""
    return scene


def characters_of(campaign: Campaign, also: Sequence[int | None] = ()) -> dict[int, Character]:
    """Return the active characters, and those with these ids, with all that a roster reads."""
    characters = _active_and(campaign, [*filter(None, also)])
    prefetch(characters, *SHEET_RELATIONS)
    return {each.pk: each for each in characters}


@prepared
def _active_and(campaign: Campaign, also: list[int]) -> QuerySet[Character]:
    rows = campaign.characters.filter(Q(status=Status.ACTIVE) | Q(pk__in=also))
    return rows.select_related("revision", "purse", "xp")


@prepared
def _attending(campaign: Campaign) -> QuerySet[Any, int | None]:
    """Return the ids of the characters at the session that is being played."""
    return campaign.sessions.in_play().values_list("attendances__character", flat=True)


@prepared
def _locker(campaign: Campaign) -> QuerySet[Item]:
    return campaign.items.filter(holder=None, pawned_for=0)


def roster_of(campaign: Campaign, characters: Mapping[int, Character]) -> Roster:
    """Return a working copy of these characters and of the crew's locker."""
    attending = _attending(campaign)
    return Roster(
        campaign.rules,
        {pk: person(each, not attending or pk in attending) for pk, each in characters.items()},
        [each.held for each in _locker(campaign)],
        SimpleLazyObject(lambda: hooks.library_of(campaign)),  # type: ignore[arg-type]
        campaign.house_rules,
    )


def person(character: Character, expected: bool) -> Person:
    """Return a character as the roster holds it. The `expected` are put into new fights."""
    balances = {key: account.balance for key, account in character.accounts.items()}
    at_hand = [each.held for each in character.items.all() if not each.pawned_for]
    return Person(
        character.name,
        character.build,
        replace(character.situation, items=at_hand),
        character.spent,
        balances,
        expected,
        face_of(character).url,
    )


def enemy_dice(combat: Combat, me: Member) -> Roller | None:
    """Return seeded dice, so that enemies roll the same when typed dice replay the request.

    A member who lets the app roll needs none.
    """
    if not isinstance(me.roll, RealDice):
        return None
    last_line = combat.lines.values_list("pk", flat=True).first()
    seed = salted_hmac("fights", f"{combat.NOUN} {combat.pk}/{last_line}").digest()
    return roller(Random(seed))
