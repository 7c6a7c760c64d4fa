"""Starting a campaign, and changing how it is played."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from django.db import transaction

from campaign.characters.models import Character
from campaign.characters.selectors import differences
from campaign.characters.services import revisions as characters
from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member, Role
from campaign.crews.news import log
from campaign.ledger import services as ledger
from campaign.players.models import Player
from rules.errors import Conflict, Fault, Invalid, refuse
from rules.parsing import Json, parse
from rules.registry import GAMES

MOST_CAMPAIGNS = 200


def require_room_for(user: Player) -> None:
    """Refuse a user who is already the GM of as many campaigns as one may be."""
    if user.memberships.filter(role=Role.GM).count() >= MOST_CAMPAIGNS:
        raise Conflict(f"One person can be the GM of at most {MOST_CAMPAIGNS} campaigns.")


@transaction.atomic
def start_campaign(*, name: str, game: str, user: Player) -> Member:
    """Create a campaign with the user as its GM, and return their seat."""
    require_room_for(user)
    campaign = Campaign.objects.create(
        name=name, game=game, options=GAMES[game].options().as_json()
    )
    gm = campaign.members.create(user=user, name=user.username, role=Role.GM)
    ledger.open_books(campaign)
    log(campaign, f"{gm} started the campaign.", gm)
    return gm


def configure(
    *,
    by: Member,
    name: str = "",
    house_rules: Collection[str] | None = None,
    newcomer_xp: int | None = None,
    options: Json | None = None,
    has_fleet: bool | None = None,
    has_downtime: bool | None = None,
) -> dict[Character, Conflict | Invalid]:
    """Change the settings that are given.

    Return each newcomer who could not take new options, and why.
    """
    by.require_gm()
    with locked(by.campaign) as campaign:
        game = campaign.rules
        before = campaign.options
        wanted = campaign.house_rules if house_rules is None else house_rules
        refuse(
            Fault("house_rules", f"This game has no house rule “{key}”.")
            for key in wanted
            if key not in game.house_rules
        )
        if newcomer_xp and not game.levels:
            raise Invalid(Fault("newcomer_xp", "This game sets that among its options."))
        for rule in game.house_rules:
            on = rule.key in wanted
            if on != (rule.key in campaign.house_rules):
                log(campaign, f"House rule switched {'on' if on else 'off'}: {rule.name}.", by)
        if has_downtime is not None:
            if has_downtime != bool(campaign.has_downtime):
                switched = "on" if has_downtime else "off"
                log(campaign, f"House rule switched {switched}: Play between sessions.", by)
            campaign.has_downtime = has_downtime
        campaign.name = name or campaign.name
        campaign.house_rules = sorted({*wanted})
        campaign.newcomer_xp = campaign.newcomer_xp if newcomer_xp is None else newcomer_xp
        campaign.has_fleet = campaign.has_fleet if has_fleet is None else has_fleet
        campaign.options = parse(game.options, before | (options or {})).as_json()
        campaign.save()
        return _refit_newcomers(by) if campaign.options != before else {}


def decline_downtime(*, by: Member) -> None:
    """Turn down the offer of play between sessions, unless it has been answered since."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        if campaign.has_downtime is None:
            configure(by=by, has_downtime=False)


def _refit_newcomers(by: Member) -> dict[Character, Conflict | Invalid]:
    """Give the new starting budgets to whoever has not played. Return who could not take them."""
    refused: dict[Character, Conflict | Invalid] = {}
    for character in by.campaign.characters.active():
        try:
            if not character.has_played:
                characters.revise(
                    character=character, build=character.build, reason="New starting terms", by=by
                )
        except (Conflict, Invalid) as why:
            refused[character] = why
    return refused


class Impact(NamedTuple):
    """What a change of house rules would do to one character."""

    character: Character
    changes: list[tuple[str, str, str]]
    new_faults: list[str]


def impact_of(campaign: Campaign, house_rules: Collection[str]) -> list[Impact]:
    """Return what would change on each sheet if exactly these house rules were on."""
    game = campaign.rules
    found = []
    for character in campaign.characters.active().with_sheets():
        now = character.situation
        then = replace(now, house_rules=house_rules)
        changes = differences(character.sheet, game.sheet(character.build, then))
        standing = game.faults(character.build, now)
        faults = [f.message for f in game.faults(character.build, then) if f not in standing]
        if changes or faults:
            found.append(Impact(character, changes, faults))
    return found
