"""A battle as one person may see it. The pages and the API show nothing that is not in here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from campaign.combat.selectors.buttons import Button, GmButtons, buttons_for
from campaign.fleet.models import Battle
from campaign.fleet.selectors.sheets import SheetLayout, StressTrack
from rules.dice_expressions import FATE_FACES
from rules.explained import Explained
from rules.fleet import fate
from rules.fleet.battle import play
from rules.fleet.battle.scene import Scene
from rules.fleet.battle.state import Ship, Unit
from rules.fleet.skills import SKILLS, Phase
from rules.fleet.stunts import STUNTS
from rules.wording import counted, listed

TONES = 4


@dataclass
class ShipCard:
    """One ship in the battle. It has a `layout` only for a viewer who knows its sheet."""

    battle: Battle
    scene: Scene
    _ship: Ship

    def __post_init__(self) -> None:
        scene = self.scene
        ship = self._ship
        self.id = ship.id
        self.name = ship.name
        self.side = ship.side
        self.zone = ship.zone
        self.size = ship.design.hull
        self.hull = ship.sheet.hull
        self.fate = scene.fate_of(ship)
        self.is_on_map = scene.is_on_map(ship)
        self.is_up = ship.id == scene.state.up
        self.is_mine = scene.controls(ship)
        self.can_concede = scene.commands(ship)
        self.layout = SheetLayout(ship) if scene.knows(ship) else None
        self.commander = scene.members.get(ship.commander or 0, "")
        self.tone = scene.state.sides.index(ship.side) % TONES
        self.url = f"{self.battle.get_absolute_url()}ships/{ship.id}/"

    @cached_property
    def tracks(self) -> list[StressTrack]:
        """Its stress tracks. An enemy's show only ticked boxes, as their length reveals a rank."""
        tracks = SheetLayout(self._ship).tracks
        if self.layout:
            return list(tracks)
        return [
            StressTrack(track.name, [(number, True) for number in track.ticked], track.is_lost)
            for track in tracks
            if track.ticked
        ]

    @property
    def ticked(self) -> dict[str, list[int]]:
        """The numbers of the ticked boxes, by the name of their track."""
        return {track.name: track.ticked for track in self.tracks}

    @property
    def troubles(self) -> list[str]:
        """Its consequences, and the aspects that unpaid maintenance has given it."""
        ship = self._ship
        texts = []
        for consequence in ship.condition.consequences:
            text = str(consequence)
            if consequence.system:
                text += f": {ship.system_name(consequence.system)} disabled"
            if consequence.suspended:
                text += ", suspended"
            texts.append(text)
        return texts + ship.condition.upkeep.aspects

    @cached_property
    def squadrons(self) -> dict[str, str]:
        """The zone of each squadron that is in flight, by its name."""
        ship = self._ship
        scene = self.scene
        return {ship.system_name(k): scene.zone_of(Unit(ship.id, k)) for k in scene.squadrons(ship)}

    @property
    def labels(self) -> list[str]:
        """Its badges: evading, captured, what it has launched, and what it holds in reserve."""
        ship = self._ship
        scene = self.scene
        labels = []
        if "evade" in ship.turn.used:
            labels.append("Evading")
        if ship.captured:
            labels.append("Captured")
        for key, sortie in ship.sorties.items():
            name = ship.system_name(key)
            host = scene.get(sortie.host)
            if key not in ship.sheet.squads:
                labels.append(f"{name} out")
            elif host:
                labels.append(f"{name} {'with' if key in scene.squadrons(ship) else 'on'} {host}")
            else:
                labels.append(f"{name} in {sortie.zone}")
        held = [key for key in ship.turn.reserved if self.layout and key not in ship.turn.used]
        return labels + [f"{ship.system_name(key)} in reserve" for key in held]

    @property
    def pools(self) -> dict[str, int]:
        """The fate points and Boosts that it has left to spend."""
        ship = self._ship
        boosts = {f"{ship.system_name(key)} Boosts": left for key, left in ship.boosts.items()}
        return {"Fate points": ship.condition.fate, **boosts} if self.layout else {}

    @property
    def actions(self) -> int | None:
        """The free actions that it has left. Below 0, the penalty of the last one taken."""
        ship = self._ship
        return self.scene.free_actions(ship) - ship.turn.actions if self.layout else None

    @property
    def intel(self) -> list[str]:
        """What the viewer's side has learnt by scanning it, if its sheet is hidden."""
        if self.layout:
            return []
        ship = self._ship
        found = []
        for side in self.scene.my_sides & ship.known.keys():
            known = ship.known[side]
            for key in known.skills:
                ranks = [f"{ship.sheet.slot(each).rank:+}" for each in ship.sheet.slots_with(key)]
                name = SKILLS[key].name
                found.append(f"{name} {listed(ranks)}" if ranks else f"No {name}")
            found += [STUNTS[key].name for key in known.stunts]
            found += [f"“{text}”" for text in known.aspects]
        return [*dict.fromkeys(found)]

    @cached_property
    def moves(self) -> list[Button]:
        """Buttons for what the ship can do now."""
        return buttons_for(play.own_moves(self.scene, self._ship), self.url)

    @property
    def overrides(self) -> list[Button]:
        """Buttons for what a GM can set by hand on the ship."""
        return buttons_for(play.gm_moves(self.scene, self._ship), self.url)

    @property
    def moves_and_overrides(self) -> list[Button]:
        return [*self.moves, *self.overrides]


class Throw(NamedTuple):
    """One side of the roll on the table."""

    name: str
    value: int
    total: Explained | None = None
    signs: Sequence[str] = ()
    """What its Fate dice show."""


@dataclass
class BattleBoard(GmButtons):
    """The whole tracker: the ships, the one that is waited for, its orders, and any open roll."""

    battle: Battle
    scene: Scene

    def __post_init__(self) -> None:
        scene = self.scene
        state = self.scene.state
        self.exchange = state.exchange
        self.phase = state.phase
        self.phases = [*Phase]
        self.after = state.moves
        self.aspects = state.aspects
        self.chart = state.chart
        self.contest = state.contest
        self.cards = [ShipCard(self.battle, scene, ship) for ship in scene]
        decision = play.decision(scene)
        self.prompt = decision.prompt if decision else ""
        cards = {card.id: card for card in self.cards}
        self.waiting = cards[decision.ship.id] if decision else None
        self.moves = buttons_for(play.gm_moves(scene, None), self.battle.get_absolute_url())

    def _orders(self, passing: bool) -> list[Button]:
        """Return the waiting ship's moves that pass the turn, or those that do not."""
        moves = self.waiting.moves if self.waiting else []
        moves = [each for each in moves if each.move.key != "concede"]
        return [each for each in moves if each.move.key.startswith("pass-") == passing]

    @cached_property
    def orders(self) -> list[Button]:
        """What the waiting ship can do, short of conceding or ending its turn."""
        return self._orders(passing=False)

    @property
    def passes(self) -> list[Button]:
        """The ways in which the waiting ship can end its turn."""
        return self._orders(passing=True)

    @property
    def throws(self) -> Iterator[Throw]:
        """The sides of the open roll. Only a viewer who knows a ship sees its total's parts."""
        if not (contest := self.contest):
            return
        for roll in contest.rolls:
            name = self.scene.name(roll.unit)
            if self.scene.knows(self.scene[roll.unit.ship]):
                signs = [FATE_FACES[each] for each in roll.dice]
                yield Throw(name, roll.total.value, roll.total, signs)
            else:
                yield Throw(name, roll.total.value)
        if not contest.against:
            yield Throw("Difficulty", contest.difficulty)

    @property
    def margin(self) -> str:
        """How the open roll stands, in words."""
        shifts = self.contest.shifts if self.contest else 0
        if not shifts:
            return "A tie"
        if shifts >= fate.STYLE:
            outcome = "Succeeds with style"
        else:
            outcome = "Succeeds" if shifts > 0 else "Fails"
        return f"{outcome}, by {counted(abs(shifts), 'shift')}"
