"""Who is caught in an area, and which places on the map a power or a leap can be aimed at."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rules.dice import Roller
from rules.errors import Fault, Invalid
from rules.fights.moves import Ask, Metres
from rules.fights.positions import BLAST, RANGE, WALLS
from rules.fights.state import Combatant
from rules.machinations.combat.combatants import BaseFight
from rules.maps.shapes import Point, Segment
from rules.wording import listed

HALF_A_CONE = 30
"""In degrees."""


class Area(NamedTuple):
    """A circle on the map or, if it points `towards` somewhere, a cone from its centre."""

    centre: Point
    metres: float
    towards: Point | None = None


def caught(
    scene: BaseFight,
    who: Combatant,
    area: Area | None,
    ticked: Sequence[Combatant] = (),
    ignored: Collection[str] = (),
) -> list[Combatant]:
    """Return those who were ticked and everyone else in an area of its making, even the hidden.

    With no area, as when there is no map, only the ticked are caught. One who was ticked and is
    outside the area raises `Invalid`, unless the GM has overruled the map.
    """
    if not area or BLAST in ignored:
        return [*ticked]
    near = scene.within(area.metres, area.centre, through_walls=WALLS in ignored)
    inside = [each for each in near if _is_exposed(scene, who, each, area, ignored)]
    for each in ticked:
        if not (each is who or each in inside or RANGE in ignored):
            reach = scene.distance_text(area.metres)
            raise Invalid(Fault("targets", f"{each} is outside its {reach}, or behind a wall."))
    return [*ticked, *(each for each in inside if each not in ticked)]


def _is_exposed(
    scene: BaseFight, who: Combatant, other: Combatant, area: Area, ignored: Collection[str]
) -> bool:
    """Return whether someone near enough is in the area's path, and not shut inside a craft.

    The fog's edges shelter whoever is in sight, so that players learn of no wall under it.
    """
    at = scene.position_of(other)
    if not at or other is who or other.id == who.aboard or other.has("stasis"):
        return False
    if other.aboard not in (None, who.aboard) and scene.profile(scene.token_of(other)).scale > 1:
        return False
    if area.towards and Segment(area.centre, area.towards).angle_to(at) > HALF_A_CONE:
        return False
    is_sheltered = Segment(area.centre, at).runs_into_any(scene.obstacles_for(who))
    return not is_sheltered or scene.is_hidden(other) or WALLS in ignored


def describe(scene: BaseFight, metres: float, victims: Sequence[Combatant]) -> list[str]:
    """Return an area's reach and victims, for a move's preview. It names nobody hidden."""
    seen = [*filter(scene.sees, victims)]
    return [f"Reaches {scene.distance_text(metres)}", f"Catches {listed(seen or ['nobody'])}"]


def dice_against(
    scene: BaseFight, who: Combatant, victims: Sequence[Combatant], purpose: str
) -> Roller:
    """Return its dice, or its victims' if they are all hidden: a real die would give them away."""
    is_secret = victims and not any(map(scene.sees, victims))
    return scene.dice(victims[0] if is_secret else who, purpose)


def ask_for_place(scene: BaseFight, who: Combatant) -> list[Ask]:
    """Return the `x` and `y` questions, which start where it is. With no map there are none."""
    battle_map = scene.ruling_map
    now = scene.position_of(who)
    if not (battle_map and now):
        return []
    return [
        Metres("x", "Place: metres from the left", battle_map.width, initial=now.x),
        Metres("y", "Place: metres from the top", battle_map.height, initial=now.y),
    ]


def require_reachable(
    scene: BaseFight,
    who: Combatant,
    path: Segment,
    metres: float | None,
    ignored: Collection[str] = (),
) -> None:
    """Refuse a place, at the end of the path, that is in the fog, too far or behind a wall."""
    if not scene.seat.is_gm and scene.ruling_map and scene.ruling_map.is_in_fog(path.end):
        raise Invalid(Fault("x", "That part of the map is still covered."))
    if metres is not None and round(path.length, 1) > round(metres, 1) and RANGE not in ignored:
        far = scene.distance_text(path.length)
        raise Invalid(Fault("x", f"That is {far}, and this reaches {scene.distance_text(metres)}."))
    if WALLS not in ignored and path.runs_into_any(scene.obstacles_for(who)):
        raise Invalid(Fault("x", "There is no clear line to that place."))
