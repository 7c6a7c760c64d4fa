"""Fighting from a vehicle: its Armor, its guns, and its driver's swerving (N14)."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.fights.moves import Choice, Move, Option
from rules.fights.state import Combatant
from rules.nameless.combat.combatants import BaseFight
from rules.nameless.vehicles import Vehicle

RIDING = "riding"


class Ride(NamedTuple):
    """A place in a vehicle: at its wheel, or as a passenger."""

    key: str
    vehicle: Vehicle
    is_driving: bool

    def __str__(self) -> str:
        return f"{'Driving' if self.is_driving else 'Riding in'} {self.vehicle.name}"

    @property
    def armor(self) -> int:
        """The Armor that the vehicle gives those inside."""
        return 0 if "no-protection" in self.vehicle.parts else self.vehicle.totals["Armor"].value

    @property
    def can_fire(self) -> bool:
        """Whether someone in this place can use the vehicle's guns."""
        is_busy = self.is_driving and "driver-cannot-fire" in self.vehicle.parts
        return bool(self.vehicle.guns) and not is_busy


def _rides(scene: BaseFight) -> Iterator[tuple[Combatant, Ride]]:
    """Yield each place in the characters' vehicles, with the vehicle's owner."""
    for owner in (each for each in scene if each.character):
        for at, vehicle in enumerate(scene.sheet(owner).vehicles):
            yield owner, Ride(f"drive-{owner.id}-{at}", vehicle, True)
            if "no-passengers" not in vehicle.parts:
                yield owner, Ride(f"ride-{owner.id}-{at}", vehicle, False)


def ride_of(scene: BaseFight, who: Combatant) -> Ride | None:
    """Return its place in a vehicle, or None if it is on foot."""
    key = who.memory.get(RIDING)
    return next((ride for _, ride in _rides(scene) if ride.key == key), None) if key else None


def armor_of(scene: BaseFight, who: Combatant) -> int:
    """Return the Armor that it has from a vehicle, or 0 on foot."""
    ride = ride_of(scene, who)
    return ride.armor if ride else 0


def vehicle_move(scene: BaseFight, who: Combatant) -> Move:
    """Return the move for getting in or out of a vehicle.

    Taking the wheel puts the last driver in a seat, or on foot if there is none.
    """

    def do(place: Ride | None) -> None:
        if place and place.is_driving:
            for each in scene:
                if each.memory.get(RIDING) == place.key:
                    each.memory[RIDING] = place.key.replace("drive", "ride")
        who.memory[RIDING] = place.key if place else ""
        scene.say(f"{who}: {place or 'On foot'}.", who)

    now = ride_of(scene, who)
    places = [Option("foot", "On foot", None)] if now else []
    places += [
        Option(r.key, str(r), r) for owner, r in _rides(scene) if scene.sees(owner) and r != now
    ]
    return Move(
        "vehicle",
        "Get in or out of a vehicle",
        do,
        [Choice("place", "Where", places)],
        on_turn=True,
    )
