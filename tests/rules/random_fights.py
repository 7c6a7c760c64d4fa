"""Playing fights of every game with random moves, and checking each step."""

from copy import deepcopy
from random import Random

from rules.dice import roller
from rules.errors import Conflict, Invalid
from rules.fights import play, walking
from rules.fights.moves import Choice, Metres, Number, Several, Tick
from rules.goods import Held
from rules.machinations.catalogues import BOOK
from rules.machinations.combat.adding_craft import FITTINGS
from rules.machinations.combat.cargo_spills import Lot
from rules.machinations.combat.followers import HiredRetainer
from rules.machinations.content.powers import POWERS
from rules.machinations.enemies.book_enemies import ENEMIES as GALLERY
from rules.machinations.enemies.designs import Design
from rules.mother.bestiary import ENEMIES as BESTIARY
from tests.rules.fighting import Fight
from tests.table import FIGHTER, PISTOL

SECRET = "Xyzzy"
LEAKS = ("reveal", "reveal-group")


def machinations(source):
    hired = {
        1: HiredRetainer("mercenary-elite", "Vex", 1, {99: "gunner"}),
        2: HiredRetainer("medic", "Doc"),
    }
    fight = Fight(stations={99: {1: "pilot", 2: "gunner"}}, retainers=hired)
    gun = PISTOL | {"options": source.choice([{"autofire": 2}, {"explosive": 1, "overload": 1}])}
    skills = {"first-aid": 2, "tactical-command": 1, "snipe": 1, "supercharge": 3}
    traits = {"spines": 1, "electroshock": 1, "fear-attack": 1, "engulf": 1, "poisonous": 1}
    fight.person("Ace", gun, {"kind": "armour", "base": "heavy"}, traits=traits, skills=skills)
    powers = [each.key for each in source.sample([*POWERS], 20)]
    fight.person("Bolt", level=9, powers=powers, traits={"fire-breathing": 1}, **{"class": "psion"})
    fight.roster.locker = [Held("Penny", FIGHTER | {"weapons": [PISTOL]}, id=99)]
    enemy = {"block": source.choice([*GALLERY]).key}
    fight.gm("add-enemies", count=3, block=source.choice([*GALLERY]).key)
    return fight, enemy


def psions(source):
    """A Psion with every power, an alien with ExoTech, and enemies who have every power too."""
    powers = [each.key for each in POWERS]
    seer = Design(kind="goon", name="Seer", hit_dice=9, powers=powers, psi_points=99)
    fight = Fight(blocks={"seer": seer.stat_block(BOOK)})
    relics = ("zombie-sword", "time-rifle", "gravity-pistol", "explosion-shield")
    kit = [{"kind": "exotech", "base": key} for key in relics]
    kit.append({"kind": "armour", "base": "light", "options": {"jump-jets": 1}})
    traits = "mind-control defensive-cloud bioluminescent separate true-shapeshifting"
    traits += " pack-mentality fear-attack toxic-gas sonic-boom faz flight"
    fight.person("Ace", *kit, level=9, traits=dict.fromkeys(traits.split(), 1))
    build = {"class": "psion", "witch_mark": "pestilence", "skills": {"power-reserve": 200}}
    fight.person("Bolt", level=9, powers=powers, **build)
    fight.gm("add-enemies", count=2, block="seer")
    return fight, {"block": "seer"}


def with_a_map(setting):
    """Everyone starts close together, by a wall and some fog. The hidden one joins them."""

    def mapped(source):
        fight, enemy = setting(source)
        places = [(2 + 2 * at, 3) for at in range(len(fight.stored["combatants"]))]
        fight.lay_out(*places, walls=[((7, 4), (7, 9))], fog=[(9, 5, 20, 12)])
        return fight, enemy

    mapped.__name__ = f"{setting.__name__}_on_a_map"
    return mapped


def ships(source):
    """The crew's ship has every fitting, and so have its enemies. One is hidden by the GM."""
    fight = Fight(cargo={99: [Lot(1, "Ore", 5_000)]})
    fight.person("Ace", skills={"pilot-starship": 4})
    fight.person("Bolt", skills={"search": 3})
    options = FITTINGS | {"solid": 20, "cargo-storage": 1, "improved-save": 12}
    options["cloaking-device"] = source.randint(0, 1)
    penny = FIGHTER | {"weapons": [PISTOL], "options": options}
    penny["choices"] = {"improved-save": ["power"]}
    fight.roster.locker = [Held("Penny", penny, id=99)]
    fight.gm("launch")
    fight.gm("add-craft", goods="fighter-hopper", count=2, fittings=[*FITTINGS], gun="none")
    beams = ["tractor-beam", "repulsor-beam"]
    fight.gm("add-craft", name=f"{SECRET} II", hidden=True, fittings=beams)
    return fight, {}


def mother(source):
    fight = Fight("mother")
    goods = [{"kind": "weapon", "base": key} for key in ("shotgun", "smartgun", "sonic-grenades")]
    goods += [{"kind": "ammunition", "base": "shotgun"}]
    kit = ["ballistic-armor", "adrenaline-boost", "auto-turret", "exo-suit"]
    kit = [Held(key, {"kind": "equipment", "base": key}) for key in kit]
    fight.person("Ace", *goods, assets=["agile", "leader", "triage"], liabilities=["weapon-jammer"])
    fight.person("Bolt", *kit, assets=["camaraderie", "first-aid"], advances=["endurance"] * 20)
    return fight, {"enemy": source.choice([*BESTIARY]).key}


def nameless(source):
    fight = Fight("nameless")
    van = [{"key": "vehicle", "subject": "Van"}, {"key": "armed", "on": "Van"}]
    fight.person("Ace", Held("Bomb", {"feet": 10, "blast": -1}), picks=[*van, {"key": "multiply"}])
    picks = [{"key": key} for key in ("ambidexterity", "narcolepsy", "magic")]
    fight.person("Bolt", picks=picks, balances={"yin": 9, "chances": 3})
    return fight, {}


def answer(ask, source):
    match ask:
        case Several():
            return [
                each.key
                for each in source.sample(
                    ask.options, min(len(ask.options), source.choice([0, 1, 1, 2]))
                )
            ]
        case Choice():
            return source.choice(ask.options).key
        case Number():
            return source.randint(max(ask.least, -2), min(ask.most, max(ask.least, 0) + 3))
        case Metres():
            return source.uniform(0, min(ask.most, 12))
        case Tick():
            return source.random() < 0.3
    return "Someone"


def step(fight, source, who, move, player):
    """A refusal changes nothing, as its transaction would see to."""
    before = deepcopy((fight.roster.people, fight.roster.locker))
    scene = fight.scene(roller(source), player)
    actor = who and scene[who]
    found = play.find_move(scene, actor, move)
    sent = {ask.name: answer(ask, source) for ask in found.asks if source.random() < 0.6}
    try:
        if outlook := play.outlook(found, sent):
            assert outlook.odds is None or 0 <= outlook.odds <= 1
            assert not player or SECRET not in repr(outlook), outlook
        play.make_move(scene, actor, move, sent)
    except (Conflict, Invalid) as why:
        assert not player or SECRET not in str(why)  # noqa: PT017
        fight.roster.people, fight.roster.locker = before
        fight.roster._sheets.clear()
        return
    fight.stored = scene.state.model_dump(mode="json")
    fight.lines += scene.lines


def play_at_random(setting, seed, steps=80):
    fight, enemy = setting(source := Random(seed))
    scene = fight.scene(roller(source))
    play.make_move(scene, None, "add-enemies", enemy | {"name": SECRET, "hidden": True})
    play.make_move(scene, None, "start", {})
    fight.stored = scene.state.model_dump(mode="json")
    fight.lines = scene.lines
    used = set()
    for _ in range(steps):
        scene = fight.scene()
        pool = source.choice([scene.acting] * 6 + [[*scene], [None]]) or [None]
        who = source.choice(pool)
        is_players = who and who.name in ("Ace", "Bolt") and who.character and who in scene.acting
        is_players = is_players and not scene.is_hidden(who)  # Aboard a hidden craft, they know it.
        player = who.name if is_players and source.random() < 0.8 else None
        seen = fight.scene(player=player)
        moves = play.moves(scene, who)
        if who in scene.acting:
            moves = [*play.own_moves(seen, seen[who.id]), *walking.moves_for(seen, seen[who.id])]
        moves = [each for each in moves if each.key not in (*LEAKS, "finish") and not each.on_map]
        if player:
            assert SECRET not in str(
                [o.label for m in moves for a in m.asks for o in getattr(a, "options", ())]
            )
        if moves:
            weights = [1 + 5 * (each.urgent or each.key not in used) for each in moves]
            weights = [30 if m.key == "power" else n for n, m in zip(weights, moves, strict=True)]
            move = source.choices(moves, weights)[0]
            step(fight, source, who and who.id, move.key, player)
            used.add(move.key)
        scene = fight.scene()
        assert scene.acting or not any(map(scene.takes_turns, scene))
        for each in scene:
            assert each.actions >= 0
            assert SECRET not in str(
                [*scene.figures(each), *scene.labels(each), *scene.reminders(each)]
            )
    step(fight, source, None, "finish", None)
    assert SECRET not in fight.told
    assert all(each.award["kind"] for each in fight.scene().offers())
    return used
