"""Scripted battles. The state goes through JSON after every move, as it does in the app."""

from rules.fights.seat import Seat
from rules.fleet.battle import overrides, play, turns
from rules.fleet.battle.scene import Scene
from rules.fleet.battle.state import State
from rules.fleet.ready_made_ships import STOCK
from rules.fleet.ship_design import Design
from rules.fleet.ship_state import Vessel
from rules.fleet.skills import Phase
from tests.rules.dice import loaded


def fate_dice(*sums):
    """One throw of 4dF for each sum. A Fate die is rolled as a d3."""
    faces = [2 + (n > at) - (-n > at) for n in sums for at in range(4)]
    return loaded(*faces)


def design(hull=4, stunts="", **ranks):
    """Only the skills that a test needs, legal or not."""
    skills = [{"key": key.replace("_", "-"), "rank": rank} for key, rank in ranks.items()]
    return Design(hull=hull, skills=skills, stunts=stunts.split(), concept="A Fine Ship")


def vessel(plan, name="Ours", **more):
    return Vessel(name=name, design=STOCK[plan].design if isinstance(plan, str) else plan, **more)


class Battle:
    """Ours, with id 1, against Theirs, with id 2. Neither has fate points unless given them."""

    def __init__(self, ours, theirs, phase="weapons", apart=1, fate=(0, 0)):
        self.state = State()
        self.log = []
        self.told = []
        scene = Scene(self.state, Seat(loaded()))
        overrides.add_ship(scene, vessel(ours, id=1), zone="A1")
        enemy = vessel(theirs, "Theirs", id=2, faction="Pirates")
        overrides.add_ship(scene, enemy, zone=f"{'ABCDE'[apart]}1")
        self.ours.condition.fate, self.theirs.condition.fate = fate
        self.state.exchange = 1
        for ship in self.state.ships:
            turns.make_ready(scene, ship)
        self.go(phase)

    @property
    def ours(self):
        return self.state.ships[0]

    @property
    def theirs(self):
        return self.state.ships[1]

    def scene(self, *sums, **seat):
        return Scene(self.state, Seat(fate_dice(*sums), **seat))

    def go(self, phase, up=1):
        self.state.phase = Phase(phase)
        self.state.up = up
        self.state.done = []

    def next_exchange(self, phase, up=1):
        self.go("special")
        while self.state.phase == "special":
            self.do(next(key for key in self.offered if key.startswith("pass")))
        self.go(phase, up)

    @property
    def waiting(self):
        return play.decision(self.scene())

    @property
    def offered(self):
        return [move.key for move in self.waiting.moves]

    def options(self, key):
        move = next(move for move in self.waiting.moves if move.key == key)
        return [option.key for option in move.asks[0].options]

    def do(self, key, *sums, by="whoever is asked", **answers):
        scene = self.scene(*sums)
        ship = self.waiting.ship if isinstance(by, str) else by and scene[by]
        play.make_move(scene, ship, key, {name.replace("_", "-"): n for name, n in answers.items()})
        assert not scene.seat.roll.left
        self.log += [line.text for line in scene.lines]
        self.told += [line.player_text for line in scene.lines]
        self.state = State.model_validate(self.state.model_dump(mode="json"))

    @property
    def step(self):
        return self.state.pending[0]
