"""Playing battles with random ships and moves, and checking each step."""

from collections import Counter
from contextlib import suppress
from random import Random

from rules.dice import roller
from rules.errors import Invalid
from rules.fights.moves import Choice, Number, Several, Tick
from rules.fights.seat import Seat
from rules.fleet.battle import overrides, play
from rules.fleet.battle.hex_map import Chart, Zone
from rules.fleet.battle.scene import Scene
from rules.fleet.battle.state import Contest, State
from rules.fleet.ship_design import Design
from rules.fleet.ship_state import Consequence, Vessel
from rules.fleet.skills import SKILLS
from rules.fleet.stunts import STUNTS

MOST_STEPS = 80


def random_ship(chance, pk):
    hull = chance.choice([1, 2, 3, 3, 4, 4, 5, 7])
    keys = [s.key for s in SKILLS if s.least_hull <= hull for _ in range(1 + 2 * s.repeats)]
    skills = [{"key": k, "rank": 1 + at // 2} for at, k in enumerate(chance.sample(keys, 2 * hull))]
    stunts = chance.sample([each.key for each in STUNTS if each.least_hull <= hull], 2)
    plan = Design(hull=hull, skills=skills, stunts=stunts, concept="Old", aspects=["Odd"])
    ship = Vessel(id=pk, name=f"Ship {pk}", faction=["", "Red", "Blue"][pk % 3], design=plan)
    assert [*ship.sheet.faults()] == []
    ship.refresh_fate_points(1)
    if chance.random() < 0.5:  # Already battered, so that short battles have losses too.
        ship.condition.consequences = [
            Consequence(track=room.tracks[0], severity=room.severity, extra=room.extra, text="Ow")
            for room in ship.sheet.consequence_slots
        ]
    return ship


def random_answer(chance, ask):
    match ask:
        case Several():
            return [each.key for each in ask.options if chance.random() < 0.6] or [*ask.initial]
        case Choice():
            return chance.choice(ask.options).key
        case Number():
            return chance.randint(ask.least, min(ask.most, 6))
        case Tick():
            return chance.random() < 0.5
    return chance.choice(["", "Sparks"])


def check(state):
    for ship in state.ships:
        assert min([ship.condition.fate, *ship.boosts.values()]) >= 0
        assert all({*boxes} <= {*range(1, 15)} for boxes in ship.condition.boxes.values())
    assert all(each.invokes >= 0 for each in state.aspects)
    for step in state.pending:
        for roll in filter(None, (step.roll, step.against)) if isinstance(step, Contest) else ():
            assert sum(part.label.endswith(" Boost") for part in roll.parts) <= 2


def fight(seed, most_steps=MOST_STEPS, meddling=0.0):
    """Counts the moves made. `meddling` is how often the GM overrides something."""
    chance = Random(seed)
    made = Counter()
    ships = [random_ship(chance, pk) for pk in range(1, 7)]
    features = {"B1": Zone(terrain="nebula", difficulty=2, aspect="Murk")}
    state = State(chart=Chart(columns=3, rows=2, features=features))
    seat = Seat(roller(chance))
    scene = Scene(state, seat, reserves=ships)
    for ship in ships[: chance.randint(2, 4)]:
        overrides.add_ship(scene, ship, zone=chance.choice(["A1", "A1", "A2", "B1", "C2"]))
    play.make_move(scene, None, "start", {})
    while not scene.state.over and made.total() < most_steps:
        waiting = play.decision(scene)
        assert waiting.moves
        ship = waiting.ship
        moves = waiting.moves
        if chance.random() < meddling:
            ship = chance.choice([None, *scene])
            moves = (play.own_moves(scene, ship) if ship else []) + play.gm_moves(scene, ship)
        weights = [0.2 if each.key.startswith(("pass", "yield", "finish")) else 1 for each in moves]
        move = chance.choices(moves, weights)[0]
        answers = {ask.name: random_answer(chance, ask) for ask in move.asks}
        with suppress(*[Invalid] * (moves is not waiting.moves)):
            if move.outlook:
                move.outlook(**move.read(answers))
            play.make_move(scene, ship, move.key, answers)
        made[move.key.split("-")[0]] += 1
        check(scene.state)
        if made.total() % 10 == 0:
            scene.state = State.model_validate(scene.state.model_dump(mode="json"))
    made["ended"] = scene.state.over
    return made
