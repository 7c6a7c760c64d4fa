"""A battle in progress: its state, who is looking at it, and what every phase needs to know."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.dice import Roller
from rules.explained import Part
from rules.fights.moves import Move, Option
from rules.fights.seat import LogLine, Seat
from rules.fleet.battle.hex_map import distance
from rules.fleet.battle.state import Aspect, Pending, Ship, Sortie, State, Unit
from rules.fleet.ship_state import Vessel
from rules.fleet.skills import GUNS, Phase
from rules.fleet.stunts import BRAIN, BRAIN_ACTIONS
from rules.fleet.tables import Tables

MOST_ASPECTS = 60
CAPTURED_ARMS = "Captured Arms"
"""An opening that helps only in a boarding action."""


class Decision(NamedTuple):
    """What the battle is waiting for."""

    ship: Ship
    prompt: str
    moves: list[Move]


@dataclass
class Scene:
    """Each step of a battle makes one, changes its `state`, and stores that."""

    state: State
    seat: Seat
    """Its `own` are the ids of ships."""
    tables: Tables = field(default_factory=lambda: Tables({}))
    reserves: Sequence[Vessel] = ()
    """The ships that the GM could add."""
    members: Mapping[int, str] = field(default_factory=dict)
    guest_aboard: Collection[int] = ()
    """The ships that this seat runs only because it has a station there."""
    lines: list[LogLine] = field(default_factory=list)

    def __iter__(self) -> Iterator[Ship]:
        return iter(self.state.ships)

    def __getitem__(self, pk: int) -> Ship:
        return next(ship for ship in self if ship.id == pk)

    def get(self, pk: int | None) -> Ship | None:
        return next((ship for ship in self if ship.id == pk), None)

    def say(
        self, text: str, player_text: str = "", secret: bool = False, passed: bool | None = None
    ) -> None:
        """Log a line. Players read any `player_text` in its place, and nothing before the start."""
        is_secret = secret or not self.state.started
        self.lines.append(LogLine(text, "" if is_secret else player_text or text, passed))

    def queue_next(self, *steps: Pending) -> None:
        """Put these steps ahead of whatever else is pending."""
        self.state.pending[:0] = steps

    def drop_first_pending(self) -> None:
        """Drop the first pending step, which has been dealt with."""
        del self.state.pending[0]

    # Who may see and do what

    def controls(self, ship: Ship) -> bool:
        """Return whether this seat gives the ship's orders. A prize follows its captors."""
        if self.seat.is_gm:
            return True
        if not ship.captured:
            return ship.id in self.seat.own
        return ship.prize_crew is not None and ship.prize_crew.ship in self.seat.own

    def commands(self, ship: Ship) -> bool:
        """Return whether this seat can concede the ship, as well as give it orders."""
        return self.seat.is_gm or (self.controls(ship) and ship.id not in self.guest_aboard)

    def dice(self, ship: Ship) -> Roller:
        """Return the dice for a ship. Real ones are asked for only from whoever controls it."""
        return self.seat.roller_for(self.controls(ship))

    @property
    def my_sides(self) -> set[str]:
        """The sides that this seat is on. Someone with no ship watches from the crew's."""
        mine = {ship.side for ship in self if self.controls(ship)}
        return mine or {ship.side for ship in self if not ship.faction and not ship.captured}

    def knows(self, ship: Ship) -> bool:
        """Return whether this seat may read the ship's sheet."""
        return not ship.faction or ship.side in self.my_sides

    # How things stand

    def fate_of(self, ship: Ship) -> str:
        """Return why a ship can no longer act, such as "conceded", or "" while it can."""
        if ship.conceded and ship.loss != "destroyed":
            return "conceded"
        if ship.prize_crew and ship.loss == "dead in space":
            return ""
        return ship.loss

    def is_on_map(self, ship: Ship) -> bool:
        """Return whether a ship is still on the map, if only as a hulk."""
        return self.fate_of(ship) not in ("conceded", "destroyed")

    def is_alive(self, unit: Unit) -> bool:
        """Return whether a ship, a squadron or a squad is still in the battle."""
        ship = self[unit.ship]
        if unit.part in ship.condition.lost:
            return False
        return unit.part in ship.sorties or self.is_on_map(ship)

    def sorties_of(self, ship: Ship, *skills: str) -> dict[str, Sortie]:
        """Return the ship's sorties of these kinds of skill, by slot."""
        out = ship.sorties.items()
        return {key: sortie for key, sortie in out if ship.sheet.slot(key).skill.key in skills}

    def squadrons(self, ship: Ship) -> dict[str, Sortie]:
        """Return the ship's fighters and bombers that are in flight, by slot."""
        return self.sorties_of(ship, "fighters", "bombers")

    def _visitors(self, ship: Ship, friendly: bool) -> list[Unit]:
        """Return the marines from other ships who are aboard: its own side's, or enemies."""
        return [
            Unit(other.id, key)
            for other in self
            for key, sortie in self.sorties_of(other, "marines").items()
            if sortie.host == ship.id and (other.side == ship.side) == friendly
        ]

    def boarders(self, ship: Ship) -> list[Unit]:
        """Return the enemy marines aboard a ship."""
        return self._visitors(ship, friendly=False)

    def garrison(self, ship: Ship) -> list[Unit]:
        """Return the marines of a ship's own side who came aboard from other ships."""
        return self._visitors(ship, friendly=True)

    def defenders(self, ship: Ship) -> list[Unit]:
        """Return who can fight boarders: its garrison, its marines at home and its crew."""
        home = [
            key for key in (*ship.sheet.slots_with("marines"), "crew") if key not in ship.sorties
        ]
        units = [Unit(ship.id, k) for k in home if ship.works(k) and k not in ship.condition.lost]
        return self.garrison(ship) + ([] if ship.prize_crew else units)

    def has_turn(self, ship: Ship) -> bool:
        """Return whether a ship gets turns. Its squadrons and boarders fight on without it."""
        raiders = (unit for other in self for unit in self.boarders(other) if unit.ship == ship.id)
        return not self.fate_of(ship) or any(raiders) or bool(self.squadrons(ship))

    def zone_of(self, unit: Unit) -> str:
        """Return the zone that a ship is in, or one of its launched squadrons or marines."""
        ship = self[unit.ship]
        if not (sortie := ship.sorties.get(unit.part)):
            return ship.zone
        return sortie.zone if sortie.host is None else self[sortie.host].zone

    def host_of(self, marines: Unit) -> Ship:
        """Return the ship that these marines are on."""
        home = self[marines.ship]
        sortie = home.sorties.get(marines.part)
        host = self.get(sortie.host) if sortie else None
        return host or home

    def name(self, unit: Unit) -> str:
        """Return the name of a ship, or of one of its squadrons or its marines."""
        ship = self[unit.ship]
        return f"{ship}’s {ship.system_name(unit.part)}" if unit.part else ship.name

    def targets(
        self, of: Unit, nearest: int, farthest: int, squadrons: bool = False
    ) -> list[Option]:
        """Return the enemies in range of a unit, nearest first, with hulks last."""
        units = []
        for enemy in (each for each in self if each.side != self[of.ship].side):
            if self.is_on_map(enemy):
                units.append(enemy.unit)
            if squadrons:
                units += [Unit(enemy.id, key) for key in self.squadrons(enemy)]
        gaps = {unit: distance(self.zone_of(of), self.zone_of(unit)) for unit in units}
        units.sort(
            key=lambda unit: (not unit.part and bool(self.fate_of(self[unit.ship])), gaps[unit])
        )
        return [
            Option(key_of(unit), f"{self.name(unit)}, at range {gaps[unit]}", unit)
            for unit in units
            if nearest <= gaps[unit] <= farthest
        ]

    # A ship's systems

    def can_use(self, ship: Ship, key: str) -> bool:
        """Return whether a system is fitted, working and, if it has to be, launched."""
        if key in self.squadrons(ship):
            return ship.sorties[key].since < self.state.exchange
        if self.fate_of(ship) or not ship.works(key):
            return False
        if key == BRAIN:
            return True
        skill = ship.sheet.slot(key).skill
        return key in ship.sorties if skill.is_drones else not skill.is_squadron

    def is_unused(self, ship: Ship, key: str) -> bool:
        """Return whether a system is usable, and has not been used in this exchange."""
        return self.can_use(ship, key) and key not in ship.turn.used

    def is_on_guard(self, ship: Ship, key: str) -> bool:
        """Return whether a system can answer an attack.

        Shields always can. A weapon must be in reserve, unless its ship has yet to have its turn.
        """
        is_early = self.state.phase == Phase.WEAPONS and ship.id not in self.state.done
        return self.is_unused(ship, key) and (key in ("shields", *ship.turn.reserved) or is_early)

    def roll_parts(self, ship: Ship, key: str, doing: str) -> list[Part]:
        """Return what goes into a system's roll, before the dice and any extra action's cost."""
        slot = ship.sheet.slot(key)
        if ship.prize_crew and not slot.skill.is_drones:
            base = [Part("Prize crew", 0)]
        else:
            base = [Part(slot.name, ship.sheet.rating(key)), *ship.station_bonus(key)]
        return base + self.modifiers(ship, key, doing)

    def modifiers(self, ship: Ship, key: str, doing: str) -> list[Part]:
        """Return what stunts and evading add to a system's roll for this purpose."""
        skill = ship.sheet.slot(key).skill.key
        parts = ship.sheet.bonuses(f"{skill} {doing}")
        if skill in GUNS and "evade" in ship.turn.used:
            parts.append(Part("Evading", -2))
        return parts

    def free_actions(self, ship: Ship) -> int:
        """Return the crew's free actions an exchange. A Psyberbrain's are counted apart."""
        if crew := ship.prize_crew:
            return len(self[crew.ship].free_boxes(crew.part))
        actions = ship.sheet.crew_actions.value
        return actions - BRAIN_ACTIONS if ship.sheet.has(BRAIN) else actions

    # Aspects

    def add_aspect(self, aspect: Aspect) -> None:
        """Put an aspect in play. The same words for the same side gather their invokes."""
        aspects = self.state.aspects
        for each in aspects:
            if (each.text, each.side, each.lasts) == (aspect.text, aspect.side, aspect.lasts):
                each.invokes += aspect.invokes
                each.ships = [*dict.fromkeys([*each.ships, *aspect.ships])]
                return
        if len(aspects) == MOST_ASPECTS:
            aspects.remove(min(aspects, key=lambda each: bool(each.invokes)))
        aspects.append(aspect)

    def give_opening(self, ship: Ship, text: str = "") -> None:
        """Give a ship one free invoke.

        Fate calls this a boost, but here that word is kept for a system's pool.
        """
        text = text or f"An opening for {ship}"
        self.add_aspect(
            Aspect(text=text, side=ship.side, invokes=1, lasts="use", ships=[ship.name])
        )
        self.say(f"{ship} gains one free invoke: {text}.")


def key_of(unit: Unit) -> str:
    """Return a unit's key in options and addresses, such as `7` or `7-marines`."""
    return f"{unit.ship}-{unit.part}".rstrip("-")
