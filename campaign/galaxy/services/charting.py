"""Charting sectors, changing their worlds, and moving the crew between them.

Making a world is preparation, not play, so it never asks for real dice.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from campaign.core.dice import app_dice
from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member
from campaign.crews.news import announce, log
from campaign.galaxy.models import Density, Leg, Sector, World
from campaign.galaxy.services import seeds
from campaign.market.services import terms
from campaign.market.services.shop import Shop
from rules.errors import Conflict, Fault, Invalid, refuse
from rules.machinations.worlds.aspects import ASPECTS, Survey, survey
from rules.machinations.worlds.planets import DEATHWORLD
from rules.machinations.worlds.sectors import chart
from rules.parsing import folded

MOST_SECTORS = 40
CHANGED = "Since you opened this page, it has become “{}”. Save again to replace that."


def found_sector(
    *,
    name: str,
    seed: str,
    by: Member,
    quadrant: bool = False,
    density: int = Density.ORDINARY,
    is_sample: bool = False,
) -> Sector:
    """Roll a sector, with every world hidden.

    A sample, such as the demo's, is no secret: its seed gives everyone the same worlds.
    """
    by.require_gm()
    with locked(by.campaign) as campaign:
        if campaign.sectors.count() >= MOST_SECTORS:
            raise Conflict(f"A campaign can have at most {MOST_SECTORS} sectors.")
        seed = seed.strip() or seeds.random_seed()
        full_seed = "" if is_sample else seeds.full_seed(seed, by)
        sector = Sector(
            campaign=campaign,
            name=name,
            seed=seed,
            full_seed=full_seed,
            is_quadrant=quadrant,
            density=density,
        )
        # Rolling a seed again asks for a copy of its worlds, names and all.
        others = campaign.worlds.exclude(sector__full_seed=full_seed, sector__full_seed__gt="")
        taken = others.values_list("name", flat=True)
        systems = list(chart(sector.dice_seed, sector.span, density, taken))
        for square, throws, rolled, _ in systems:
            sector.stars[str(square)] = rolled.found["stars"]
            sector.throws[str(square)] = f"{throws} · {rolled.throws['stars']}"
        sector.save()
        World.objects.bulk_create(
            _world(sector, str(each.square), each.survey) for each in systems if each.is_inhabited
        )
        log(campaign, f"{sector} is on the star map.", by)
        return sector


def rename_sector(*, sector: Sector, name: str, by: Member) -> str:
    by.require_gm()
    with locked(by.campaign, sector):
        sector.name = name
        sector.save()
        return f"The sector is now called {sector}."


def delete(*, place: Sector | World, by: Member) -> str:
    """Delete it, with all that `deletion.question` names."""
    with _moving(by, place):
        place.delete()
        return f"{place} is off the map."


def add_world(*, sector: Sector, square: str, by: Member, name: str = "") -> World:
    """Roll a hidden world. It keeps the square's stars, if there are any."""
    by.require_gm()
    with locked(by.campaign, sector):
        if square not in sector.squares:
            raise Invalid(Fault("square", f"{sector} has no such square."))
        if sector.worlds.filter(**sector.squares[square]._asdict()).exists():
            raise Invalid(Fault("square", f"{square} already has a world."))
        rolled = survey(lambda aspect: app_dice)
        rolled.avoid_names(_names_in_use(by.campaign), app_dice)
        world = _world(sector, square, rolled)
        if name:
            _set_by_hand(world, "name", name)
        if square in sector.stars:
            world.stars = sector.stars[square]
            world.throws["stars"] = sector.throws[square]
        world.save()
        return world


def reroll(*, world: World, aspect: str, by: Member) -> str:
    """A new size brings new moons, unless those were set by hand."""
    by.require_gm()
    if aspect not in ASPECTS:
        raise Invalid(Fault("aspect", "A world has no such thing to roll."))
    with locked(by.campaign, world):
        rolled = Survey({"size": world.size}, world.throws)
        rolled.roll(aspect, app_dice)
        if aspect == "name":
            rolled.avoid_names(_names_in_use(by.campaign), app_dice)
        if aspect == "size" and "moons" in world.throws:
            rolled.roll("moons", app_dice)
        for each, value in rolled.found.items():
            setattr(world, each, value)
        world.save()
        fact = world.facts_for(by).get(aspect)
        return f"{fact.label}: {fact.text}" if fact else "Rolled."


def edit(
    *, world: World, changes: Mapping[str, Any], by: Member, seen: Mapping[str, Any] | None = None
) -> str:
    """`seen` is what the editor took those fields to hold. If one has moved on, it is refused."""
    with _moving(by, world):
        refuse(
            Fault(field, CHANGED.format(_worded(world, field, by)))
            for field, was in (seen or {}).items()
            if getattr(world, field) not in (was, changes[field])
        )
        if "types" in changes:
            changes = {**changes, "types": _types(changes["types"])}
        for field, value in changes.items():
            if value != getattr(world, field):
                _set_by_hand(world, field, value)
        world.save()
        return f"Saved: {world}."


def reveal(*, world: World, by: Member) -> str:
    by.require_gm()
    with locked(by.campaign, world):
        if world.is_revealed:
            return f"{world} is already on the crew’s map."
        world.is_revealed = True
        world.save()
        return announce(f"{world} is now on the crew’s map.", by)


def hide(*, world: World, by: Member) -> str:
    by.require_gm()
    with locked(by.campaign, world):
        if world.legs.exists():
            raise Conflict(f"The crew has been to {world}. Take back that journey first.")
        world.is_revealed = False
        world.save()
        return f"{world} is hidden."


def location(campaign: Campaign) -> World | None:
    """Where the crew is. It is always a revealed world."""
    leg = _last_leg(campaign)
    return leg.world if leg else None


def travel(*, world: World, by: Member) -> str:
    with _moving(by, world) as campaign:
        if location(campaign) == world:
            raise Conflict(f"The crew is already at {world}.")
        world.is_revealed = True
        world.save()
        campaign.legs.create(world=world)
        return announce(f"The crew has arrived at {world}.", by)


def take_back(*, leg: Leg, by: Member) -> str:
    """Undo the last journey. Its world stays revealed."""
    with _moving(by, leg) as campaign:
        if leg != _last_leg(campaign):
            raise Conflict("The crew has moved on since. Only the last journey can be taken back.")
        leg.delete()
        return announce(f"The journey to {leg.world} is taken back.", by)


@contextmanager
def _moving(by: Member, row: Sector | World | Leg) -> Iterator[Campaign]:
    """A write that may change where the crew is, or the prices there. The market follows."""
    by.require_gm()
    with locked(by.campaign, row) as campaign:
        before = _last_leg(campaign)
        yield campaign
        after = _last_leg(campaign)
        own = after.world.price_level if after else None
        if after == before and own == (before and before.world.price_level):
            return
        market = Shop(campaign).market
        usual = (before and before.usual_level) or market.level
        if after:
            after.usual_level = usual if own else None
            after.save()
        if (level := own or usual) != market.level:
            terms.set_terms(is_open=market.is_open, level=level, hidden=market.hidden, by=by)


def _last_leg(campaign: Campaign) -> Leg | None:
    return campaign.legs.select_related("world").last()


def _names_in_use(campaign: Campaign) -> set[str]:
    return {folded(name) for name in campaign.worlds.values_list("name", flat=True)}


def _world(sector: Sector, square: str, rolled: Survey) -> World:
    place = sector.squares[square]._asdict()
    return World(
        campaign=sector.campaign, sector=sector, throws=rolled.throws, **place, **rolled.found
    )


def _types(chosen: Iterable[str]) -> list[str]:
    """Each once, with a deathworld before what it is made of."""
    types = sorted(dict.fromkeys(chosen), key=lambda key: key != DEATHWORLD)
    if types in ([], [DEATHWORLD]):
        raise Invalid(Fault("types", "Choose at least one type other than deathworld."))
    return types


def _set_by_hand(world: World, field: str, value: Any) -> None:
    setattr(world, field, value)
    world.throws.pop(field, None)


def _worded(world: World, field: str, member: Member) -> str:
    fact = world.facts_for(member).get(field)
    return fact.text if fact else str(getattr(world, field) or "")
