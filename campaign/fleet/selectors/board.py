"""A battle as one person may see it. The pages and the API show nothing that is not in here."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from campaign.combat.board import Button, buttons
from campaign.fleet.models import Battle
from campaign.fleet.selectors.sheets import Boxes, Layout
from rules.explained import Explained
from rules.fights.moves import listed
from rules.fleet import fate
from rules.fleet.battle import play
from rules.fleet.battle.scene import Scene
from rules.fleet.battle.state import Contest, Ship, Unit
from rules.fleet.skills import SKILLS, Phase
from rules.fleet.stunts import STUNTS
from rules.wording import counted

TONES = 4


@dataclass
class Card:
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
        self.is_there = scene.is_there(ship)
        self.is_up = ship.id == scene.state.up
        self.is_mine = scene.runs(ship)
        self.can_concede = scene.commands(ship)
        self.layout = Layout(ship) if scene.knows(ship) else None
        self.commander = scene.members.get(ship.commander or 0, "")
        self.tone = scene.state.sides.index(ship.side) % TONES
        self.url = f"{self.battle.get_absolute_url()}ships/{ship.id}/"

    @cached_property
    def tracks(self) -> list[Boxes]:
        """The length of an enemy's track would give away a rank, so it shows only the damage."""
        tracks = [*Layout(self._ship).tracks]
        hurt = (Boxes(t.name, [box for box in t.boxes if box[1]], t.is_lost) for t in tracks)
        return tracks if self.layout else [track for track in hurt if track.boxes]

    @property
    def troubles(self) -> list[str]:
        ship = self._ship
        return [
            str(harm)
            + (f": {ship.system_name(harm.system)} disabled" if harm.system else "")
            + ", suspended" * harm.suspended
            for harm in ship.condition.consequences
        ] + ship.condition.upkeep.aspects

    @cached_property
    def squadrons(self) -> dict[str, str]:
        """The zone of each that is in flight."""
        ship = self._ship
        scene = self.scene
        return {ship.system_name(k): scene.zone_of(Unit(ship.id, k)) for k in scene.squadrons(ship)}

    @property
    def labels(self) -> list[str]:
        ship = self._ship
        scene = self.scene
        labels = ["Evading"] * ("evade" in ship.turn.used) + ["Captured"] * ship.captured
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
        """What it has left to spend."""
        ship = self._ship
        boosts = {f"{ship.system_name(key)} Boosts": left for key, left in ship.boosts.items()}
        return {"Fate points": ship.condition.fate, **boosts} if self.layout else {}

    @property
    def actions(self) -> int | None:
        """Free ones left. Below 0, the penalty of the last one taken."""
        ship = self._ship
        return self.scene.free_actions(ship) - ship.turn.actions if self.layout else None

    @property
    def intel(self) -> list[str]:
        """What the viewer's side has scanned."""
        ship = self._ship
        found = list[str]()
        for side in () if self.layout else self.scene.my_sides & ship.known.keys():
            known = ship.known[side]
            for key in known.skills:
                ranks = [f"{ship.sheet.slot(each).rank:+}" for each in ship.sheet.having(key)]
                name = SKILLS[key].name
                found.append(f"{name} {listed(ranks)}" if ranks else f"No {name}")
            found += [STUNTS[key].name for key in known.stunts]
            found += [f"“{text}”" for text in known.aspects]
        return [*dict.fromkeys(found)]

    @cached_property
    def moves(self) -> list[Button]:
        return buttons(play.own_moves(self.scene, self._ship), self.url)

    @property
    def overrides(self) -> list[Button]:
        return buttons(play.gm_moves(self.scene, self._ship), self.url)


class Throw(NamedTuple):
    """One side of the roll on the table."""

    name: str
    value: int
    total: Explained | None = None


@dataclass
class Board:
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
        self.cards = [Card(self.battle, scene, ship) for ship in scene]
        decision = play.decision(scene)
        self.prompt = decision.prompt if decision else ""
        self.waiting = next((c for c in self.cards if decision and c.id == decision.ship.id), None)
        self.moves = buttons(play.gm_moves(scene, None), self.battle.get_absolute_url())

    @property
    def urgent(self) -> list[Button]:
        return [each for each in self.moves if each.move.urgent]

    @property
    def tools(self) -> list[Button]:
        return [each for each in self.moves if not each.move.urgent]

    def _orders(self, passing: bool) -> list[Button]:
        moves = self.waiting.moves if self.waiting else []
        moves = [each for each in moves if each.move.key != "concede"]
        return [each for each in moves if each.move.key.startswith("pass-") == passing]

    @cached_property
    def orders(self) -> list[Button]:
        return self._orders(passing=False)

    @property
    def passes(self) -> list[Button]:
        return self._orders(passing=True)

    @property
    def contest(self) -> Contest | None:
        return next((s for s in self.scene.state.pending[:1] if isinstance(s, Contest)), None)

    @property
    def throws(self) -> Iterator[Throw]:
        if not (contest := self.contest):
            return
        for roll in filter(None, (contest.roll, contest.against)):
            is_known = self.scene.knows(self.scene[roll.unit.ship])
            yield Throw(
                self.scene.name(roll.unit), roll.total.value, roll.total if is_known else None
            )
        if not contest.against:
            yield Throw("Difficulty", contest.difficulty)

    @property
    def margin(self) -> str:
        shifts = self.contest.shifts if self.contest else 0
        words = (
            "Succeeds with style" if shifts >= fate.STYLE else "Succeeds" if shifts > 0 else "Fails"
        )
        return f"{words}, by {counted(abs(shifts), 'shift')}" if shifts else "A tie"
