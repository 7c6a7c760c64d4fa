"""The enemies, designs and races that a pack can hold."""

from typing import Any

from django.db.models import Manager

from campaign.core.export import checks
from campaign.crews.models import Campaign, Member
from campaign.games.machinations.export import work_out_enemy
from campaign.games.machinations.models.bestiary import PLANS
from campaign.games.machinations.selectors.content import content_of
from campaign.games.machinations.services import bestiary, designs, races
from campaign.homebrew.hooks import PACKABLES, Packable
from rules.machinations.enemies.designs import Design
from rules.parsing import Counts, Document, Json, Line, folded, parse, parse_kind

KEY = "machinations"


class _Race(Document):
    name: Line
    traits: Counts


def register() -> None:
    """Let a pack hold these things."""
    PACKABLES["enemies"] = Packable("Enemy or trap", _enemies, _save_enemy, KEY)
    PACKABLES["designs"] = Packable("Design", _designs, _save_design, KEY)
    PACKABLES["races"] = Packable("Race", _races, _save_race, KEY)


def _enemies(campaign: Campaign) -> dict[str, Json]:
    return dict(campaign.custom_enemies.values_list("name", "design"))


def _save_enemy(name: str, data: Json, by: Member) -> None:
    plan = parse_kind(PLANS, data | {"name": name}, "An enemy")
    if isinstance(plan, Design):  # A design may overspend, but not on what does not exist.
        content = content_of(by.campaign)
        for keys, known in ((plan.traits, content.traits), (plan.skills, content.skills)):
            for key in keys:
                checks.require_key(key, known)
    twins = (each for each in by.campaign.custom_enemies.all() if folded(each.name) == folded(name))
    work_out_enemy(bestiary.save(plan=plan, custom=next(twins, None), by=by))


def _designs(campaign: Campaign) -> dict[str, Json]:
    return dict(campaign.designs.values_list("name", "goods"))


def _save_design(name: str, goods: Json, by: Member) -> None:
    _delete_named(by.campaign.designs, name)
    designs.save(goods=goods | {"name": name}, by=by)


def _races(campaign: Campaign) -> dict[str, Json]:
    return {race.name: {"traits": race.traits} for race in campaign.races.all()}


def _save_race(name: str, data: Json, by: Member) -> None:
    race = parse(_Race, data | {"name": name})
    _delete_named(by.campaign.races, name)
    races.save(name=race.name, traits=race.traits, by=by)


def _delete_named(rows: "Manager[Any]", name: str) -> None:
    for each in rows.all():
        if folded(each.name) == folded(name):
            each.delete()
