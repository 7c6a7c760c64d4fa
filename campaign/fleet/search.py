"""Searching starships, battles and the fleet's rules, where the fleet is switched on."""

from collections.abc import Iterator

from campaign.core.search_registry import Findable, Group, add_source, searchable
from campaign.crews.models import Member
from campaign.crews.search import RULES, rule_entries
from rules.fleet.reference import CATALOGUES


def register() -> None:
    """Have the search box look through what this app holds."""
    add_source(Group(100, "fleet", "Starships and battles"), _ships_and_battles)
    add_source(RULES, _rules)


def _ships_and_battles(me: Member) -> Iterator[Findable]:
    if me.campaign.has_fleet:
        for ship in me.campaign.starships.seen_by(me):
            entry = searchable(ship.name, ship.design["concept"], *ship.design["aspects"])
            yield Findable(entry, ship.faction, ship.get_absolute_url)
        for battle in me.campaign.battles.seen_by(me).defer("state"):
            yield Findable(
                searchable(battle.name), battle.get_phase_display(), battle.get_absolute_url
            )


def _rules(me: Member) -> Iterator[Findable]:
    """Yield the fleet's rules, if the fleet is switched on."""
    if me.campaign.has_fleet:
        yield from rule_entries(me, "fleet-reference", CATALOGUES)
