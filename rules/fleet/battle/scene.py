"""A battle in hand: its state, who is looking at it, and the questions that every phase asks."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.dice import Roller
from rules.explained import Part
from rules.fights.moves import Move, Option
from rules.fights.seat import Seat
from rules.fleet.battle.chart import distance
from rules.fleet.battle.state import Aspect, Pending, Ship, Sortie, State, Unit
from rules.fleet.skills import GUNS, Phase
from rules.fleet.stunts import BRAIN
from rules.fleet.tables import Tables
from rules.fleet.vessel import Vessel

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
    state: State
    seat: Seat
    """Its `own` are the ids of ships."""
    tables: Tables = field(default_factory=lambda: Tables({}))
    reserves: Sequence[Vessel] = ()
    """The ships that the GM could add."""
    members: Mapping[int, str] = field(default_factory=dict)
    guest_aboard: Collection[int] = ()
    """The ships that this seat runs only because it has a station there."""
    lines: list[tuple[str, str]] = field(default_factory=list)
    """For the log: what the GM reads, and what players do."""

    def __iter__(self) -> Iterator[Ship]:
        return iter(self.state.ships)

    def __getitem__(self, pk: int) -> Ship:
        return next(ship for ship in self if ship.id == pk)

    def get(self, pk: int | None) -> Ship | None:
        return next((ship for ship in self if ship.id == pk), None)

    def say(self, text: str, told: str = "", secret: bool = False) -> None:
        """Players read `told` in its place, and nothing from before the start."""
        self.lines.append((text, "" if secret or not self.state.exchange else told or text))

    def next(self, *steps: Pending) -> None:
        """Put these ahead of whatever else is pending."""
        self.state.pending[:0] = steps

    def answered(self) -> None:
        del self.state.pending[0]

    # Who may see and do what

    def controls(self, ship: Ship) -> bool:
        master = (ship.prize_crew and ship.prize_crew.ship) if ship.captured else ship.id
        return self.seat.is_gm or master in self.seat.own

    def commands(self, ship: Ship) -> bool:
        """Whether this seat can give the ship up, as well as give it orders."""
        return self.seat.is_gm or (self.controls(ship) and ship.id not in self.guest_aboard)

    def dice(self, ship: Ship) -> Roller:
        """Real dice are asked for only from whoever runs the ship."""
        return self.seat.roll if self.controls(ship) else self.seat.enemy_roll or self.seat.roll

    @property
    def my_sides(self) -> set[str]:
        """Someone who commands nothing watches from the crew's side."""
        mine = {ship.side for ship in self if self.controls(ship)}
        return mine or {ship.side for ship in self if not ship.faction and not ship.captured}

    def knows(self, ship: Ship) -> bool:
        return not ship.faction or ship.side in self.my_sides

    # How things stand

    def fate_of(self, ship: Ship) -> str:
        """Why it can no longer act, if it cannot."""
        is_manned = ship.prize_crew and ship.loss == "dead in space"
        has_left = ship.conceded and ship.loss != "destroyed"
        return "conceded" if has_left else "" if is_manned else ship.loss

    def is_there(self, ship: Ship) -> bool:
        return self.fate_of(ship) not in ("conceded", "destroyed")

    def is_alive(self, unit: Unit) -> bool:
        ship = self[unit.ship]
        if unit.part in ship.condition.lost:
            return False
        return unit.part in ship.sorties or self.is_there(ship)

    def away(self, ship: Ship, *skills: str) -> dict[str, Sortie]:
        out = ship.sorties.items()
        return {key: sortie for key, sortie in out if ship.sheet.slot(key).skill.key in skills}

    def squadrons(self, ship: Ship) -> dict[str, Sortie]:
        return self.away(ship, "fighters", "bombers")

    def _visitors(self, ship: Ship, friendly: bool) -> list[Unit]:
        return [
            Unit(other.id, key)
            for other in self
            for key, sortie in self.away(other, "marines").items()
            if sortie.host == ship.id and (other.side == ship.side) == friendly
        ]

    def boarders(self, ship: Ship) -> list[Unit]:
        """The enemy marines aboard it."""
        return self._visitors(ship, friendly=False)

    def garrison(self, ship: Ship) -> list[Unit]:
        """Its own side's marines who came aboard from other ships."""
        return self._visitors(ship, friendly=True)

    def defenders(self, ship: Ship) -> list[Unit]:
        home = [key for key in (*ship.sheet.having("marines"), "crew") if key not in ship.sorties]
        units = [Unit(ship.id, k) for k in home if ship.works(k) and k not in ship.condition.lost]
        return self.garrison(ship) + ([] if ship.prize_crew else units)

    def has_turn(self, ship: Ship) -> bool:
        """Its squadrons and boarders fight on without it."""
        raiders = (unit for other in self for unit in self.boarders(other) if unit.ship == ship.id)
        return not self.fate_of(ship) or any(raiders) or bool(self.squadrons(ship))

    def zone_of(self, unit: Unit) -> str:
        ship = self[unit.ship]
        if not (sortie := ship.sorties.get(unit.part)):
            return ship.zone
        return sortie.zone if sortie.host is None else self[sortie.host].zone

    def host_of(self, marines: Unit) -> Ship:
        """The ship that they are on."""
        home = self[marines.ship]
        return (
            self.get(home.sorties[marines.part].host if marines.part in home.sorties else None)
            or home
        )

    def name(self, unit: Unit) -> str:
        ship = self[unit.ship]
        return f"{ship}’s {ship.system_name(unit.part)}" if unit.part else ship.name

    def targets(
        self, of: Unit, nearest: int, farthest: int, squadrons: bool = False
    ) -> list[Option]:
        """The enemies in range, nearest first, with hulks last."""
        units = []
        for enemy in (each for each in self if each.side != self[of.ship].side):
            units += [enemy.unit] * self.is_there(enemy)
            units += [Unit(enemy.id, key) for key in self.squadrons(enemy) if squadrons]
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
        """It is fitted, working and, if it has to be, launched."""
        if key in self.squadrons(ship):
            return ship.sorties[key].since < self.state.exchange
        if self.fate_of(ship) or not ship.works(key):
            return False
        if key == BRAIN:
            return True
        skill = ship.sheet.slot(key).skill
        return key in ship.sorties if skill.is_drones else not skill.is_squadron

    def is_fresh(self, ship: Ship, key: str) -> bool:
        return self.can_use(ship, key) and key not in ship.turn.used

    def is_on_guard(self, ship: Ship, key: str) -> bool:
        """A weapon is in reserve, or its ship has not yet had the turn to choose."""
        is_early = self.state.phase == Phase.WEAPONS and ship.id not in self.state.done
        return self.is_fresh(ship, key) and (key in ("shields", *ship.turn.reserved) or is_early)

    def skill(self, ship: Ship, key: str, doing: str) -> list[Part]:
        """What goes into a roll, before the dice and the cost of an extra action."""
        slot = ship.sheet.slot(key)
        if ship.prize_crew and not slot.skill.is_drones:
            base = [Part("Prize crew", 0)]
        else:
            base = [Part(slot.name, ship.sheet.rating(key)), *ship.help_with(key)]
        return base + self.modifiers(ship, key, doing)

    def modifiers(self, ship: Ship, key: str, doing: str) -> list[Part]:
        skill = ship.sheet.slot(key).skill.key
        evading = [Part("Evading", -2)] * (skill in GUNS and "evade" in ship.turn.used)
        return ship.sheet.bonuses(f"{skill} {doing}") + evading

    def free_actions(self, ship: Ship) -> int:
        """The crew's own. A Psyberbrain's two are counted apart."""
        if crew := ship.prize_crew:
            return len(self[crew.ship].free_boxes(crew.part))
        return ship.sheet.crew_actions.value - 2 * ship.sheet.has(BRAIN)

    # Aspects

    def add_aspect(self, aspect: Aspect) -> None:
        """The same words for the same side gather their free invokes."""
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
        """What Fate calls a boost. Here that word is kept for a system's pool."""
        text = text or f"An opening for {ship}"
        self.add_aspect(
            Aspect(text=text, side=ship.side, invokes=1, lasts="use", ships=[ship.name])
        )
        self.say(f"{ship} gains one free invoke: {text}.")


def key_of(unit: Unit) -> str:
    return f"{unit.ship}-{unit.part}".rstrip("-")
