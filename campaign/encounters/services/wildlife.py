"""The life on a world: its theme, its encounter tables, and meeting it."""

from random import Random
from typing import NamedTuple

from campaign.combat.models import Fight
from campaign.combat.services import fights
from campaign.core.dice import app_dice
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.encounters.models import AnimalTable, Encounter, Theme, findings_as_json
from campaign.encounters.services.charts import charts_of
from campaign.encounters.services.encounters import record
from campaign.galaxy.models import World
from rules.dice import Roller, choose, roller
from rules.encounters import wilderness
from rules.encounters.animal_types import DIETS
from rules.encounters.animals_in_fights import as_creature
from rules.encounters.findings import Finding
from rules.encounters.habitats import Habitat, habitat_of
from rules.encounters.recorded_dice import RecordedDice, Throw
from rules.encounters.terrains import TERRAINS
from rules.errors import Conflict
from rules.fights.joining import MOST_COMBATANTS
from rules.machinations.game import Machinations

MOST_TABLES = 200


def habitat(world: World | None) -> Habitat:
    """Return a world's terrains and how much lives there.

    An exotic world's are drawn from its place on the map, so they never change.
    """
    if not world:
        return Habitat()
    return habitat_of(world.types, roller(Random(f"{world.sector.dice_seed} {world.square}")))


def set_theme(*, world: World, text: str, by: Member) -> None:
    """Save the GM's description of what all the life on a world has in common."""
    by.require_gm()
    with locked(by.campaign, world):
        Theme.objects.update_or_create(world=world, defaults={"text": text})


def find_animal(
    *,
    by: Member,
    world: World | None = None,
    terrain: str = "",
    diet: str = "",
    lifeless: bool = False,
) -> Encounter:
    """Throw one animal or, where nothing lives, one event, and save it as an encounter."""
    roll = app_dice
    land = _wilderness(by, world, terrain, lifeless, roll)
    if land.is_lifeless:
        found = land.roll_event(roll)
    else:
        found = wilderness.roll_number_appearing(
            wilderness.roll_animal(land.terrain, DIETS.get(diet), roll), RecordedDice(roll)
        )
    title = land.terrain.name + (f" on {world}" if world else "")
    asked = {"terrain": terrain, "diet": diet, "lifeless": lifeless}
    return record(title, [found], by, kind="animal", world=world, asked=asked)


def table_for(
    *,
    by: Member,
    world: World | None = None,
    terrain: str = "",
    dice: int | None = None,
    lifeless: bool = False,
    roll: Roller = app_dice,
) -> AnimalTable:
    """Return the saved animal table for a place, making one if there is none, by default of 2D6."""
    by.require_gm()
    with locked(by.campaign, world) as campaign:
        land = _wilderness(by, world, terrain, lifeless, roll)
        place = {"world": world, "terrain": land.terrain.key, "is_lifeless": land.is_lifeless}
        saved = campaign.animal_tables.filter(**place)
        if table := (saved.filter(dice=dice) if dice else saved).first():
            return table
        if campaign.animal_tables.count() >= MOST_TABLES:
            raise Conflict(f"A campaign keeps at most {MOST_TABLES} animal tables. Delete one.")
        dice = dice or 2
        rows = land.roll_table(dice, roll)
        return campaign.animal_tables.create(
            dice=dice, findings=findings_as_json(rows.values()), **place
        )


def reroll(*, table: AnimalTable, total: int, by: Member) -> None:
    """Throw one row of an animal table again."""
    land = _wilderness(by, None, table.terrain, table.is_lifeless, app_dice)
    _change_row(table, total, by, **dict(land.roll_row(table.dice, total, app_dice)))


def describe(*, table: AnimalTable, total: int, by: Member, **words: str) -> None:
    """Give a row another `name` or `text`. Its figures stay."""
    _change_row(table, total, by, **words)


def delete(*, table: AnimalTable, by: Member) -> None:
    by.require_gm()
    with locked(by.campaign, table):
        table.delete()


def spend_day(*, table: AnimalTable, by: Member, encounter_on: int | None = None) -> Encounter:
    """Throw a day's encounter checks on an animal table, and save what turns up."""
    day = wilderness.roll_day(
        table.rows, encounter_on or habitat(table.world).encounter_on, by.roll
    )
    about = {"world": table.world, "table": table, "asked": {"encounter_on": encounter_on}}
    return record(f"A day out: {table.place}", day, by, kind="day", **about)


def explore(
    *,
    by: Member,
    world: World | None = None,
    terrain: str = "",
    lifeless: bool = False,
    seed: str | None = None,
) -> Encounter:
    """Throw and save a day in a terrain, making its animal table if it has none.

    Real dice start the day afresh for each face. A `seed` makes it the same place every time.
    """
    with locked(by.campaign):
        roll = roller(Random(seed))
        table = table_for(world=world, terrain=terrain, lifeless=lifeless, roll=roll, by=by)
        return spend_day(table=table, by=by)


def meet(*, table: AnimalTable, total: int, by: Member) -> Encounter:
    """Save one row of an animal table as an encounter, throwing how many appear."""
    found = wilderness.roll_number_appearing(table.rows[total], RecordedDice(by.roll))
    return record(table.place, [found], by, world=table.world, table=table)


def can_fight(member: Member) -> bool:
    """Say whether the campaign's game can bring an animal into a fight."""
    return member.campaign.game == Machinations.key


class Arrival(NamedTuple):
    """A group of animals that has been brought into a fight."""

    fight: Fight
    name: str
    appeared: int
    joined: int
    """Fewer than appeared, if the fight had no room for them all."""
    throws: list[Throw]
    """Those made for the number that appeared."""


def fight(*, found: Finding, by: Member) -> Arrival:
    """Add the animals that appeared to the current fight, or as many as it has room for."""
    by.require_gm()
    if not (found.animal and can_fight(by)):
        raise Conflict("Only an animal can be brought into a fight, and only in Machinations.")
    with locked(by.campaign):
        dice = RecordedDice(by.roll)
        appeared = found.count or wilderness.roll_number_appearing(found, dice).count
        room = MOST_COMBATANTS - len(fights.current_or_new(by=by).state["combatants"])
        count = min(appeared, max(1, room))  # A full fight gives its own refusal.
        stats = {"block": as_creature(found.animal, found.name).as_json()}
        joined = fights.add_enemies(name=found.name, stats=stats, count=count, by=by)
        return Arrival(joined, found.name, appeared, count, dice.thrown)


def _wilderness(
    by: Member, world: World | None, terrain: str, lifeless: bool, roll: Roller
) -> wilderness.Wilderness:
    """Return the terrain to throw in: the one that is named, or else any of the world's."""
    home = habitat(world)
    chosen = TERRAINS[terrain] if terrain else choose(home.terrains, roll)
    return wilderness.Wilderness(chosen, lifeless or home.is_lifeless, charts_of(by.campaign))


def _change_row(table: AnimalTable, total: int, by: Member, **changes: object) -> None:
    """Save some new values in one row of an animal table."""
    by.require_gm()
    with locked(by.campaign, table):
        rows = table.rows
        table.findings = findings_as_json(
            (rows | {total: rows[total].with_changes(**changes)}).values()
        )
        table.save()
