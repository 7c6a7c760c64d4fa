"""Starting a campaign, and changing how it is played."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from django.db import transaction

from campaign.characters.builds import differences
from campaign.characters.models import Character
from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member, Role
from campaign.crews.news import log
from campaign.errors import Conflict
from campaign.ledger import services as ledger
from campaign.players.models import Player

MOST_CAMPAIGNS = 200


@transaction.atomic
def start_campaign(*, name: str, game: str, user: Player) -> Member:
    """Returns the seat of its GM."""
    if user.memberships.filter(role=Role.GM).count() >= MOST_CAMPAIGNS:
        raise Conflict(f"One person can be the GM of at most {MOST_CAMPAIGNS} campaigns.")
    campaign = Campaign.objects.create(name=name, game=game)
    gm = campaign.members.create(user=user, name=user.username, role=Role.GM)
    ledger.open_books(campaign)
    log(campaign, f"{gm} started the campaign.", gm)
    return gm


def configure(
    *, name: str, house_rules: Collection[str], rolling_method: str, newcomer_xp: int, by: Member
) -> None:
    by.require_gm()
    with locked(by.campaign) as campaign:
        for rule in campaign.rules.house_rules:
            if (on := rule.key in house_rules) != (rule.key in campaign.house_rules):
                log(campaign, f"House rule switched {'on' if on else 'off'}: {rule.name}.", by)
        campaign.name, campaign.house_rules = name, sorted(house_rules)
        campaign.rolling_method, campaign.newcomer_xp = rolling_method, newcomer_xp
        campaign.save()


class Impact(NamedTuple):
    character: Character
    changes: list[tuple[str, str, str]]
    new_faults: list[str]


def impact_of(campaign: Campaign, house_rules: Collection[str]) -> list[Impact]:
    """What would change on each sheet if exactly these house rules were on."""
    game, found = campaign.rules, []
    for character in campaign.characters.active().with_sheets():
        now = character.situation
        then = replace(now, house_rules=house_rules)
        changes = differences(character.sheet, game.sheet(character.build, then))
        standing = game.faults(character.build, now)
        faults = [f.message for f in game.faults(character.build, then) if f not in standing]
        if changes or faults:
            found.append(Impact(character, changes, faults))
    return found
