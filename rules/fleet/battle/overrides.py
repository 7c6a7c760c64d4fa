"""The GM's own moves: setting a battle up, and setting anything in it by hand."""

from collections.abc import Iterator
from functools import partial

from rules.errors import Conflict, Fault, Invalid
from rules.fights.moves import (
    Ask,
    Choice,
    Move,
    Number,
    Option,
    Several,
    ask_modifier,
    options_from,
)
from rules.fleet import compels, repairs
from rules.fleet.battle import contests, turns
from rules.fleet.battle.hex_map import MOST_COLUMNS, MOST_ROWS, Chart, Zone
from rules.fleet.battle.movement import zone_options
from rules.fleet.battle.scene import Scene
from rules.fleet.battle.state import Aspect, Hit, Ship
from rules.fleet.ship_state import Vessel
from rules.fleet.skills import Phase
from rules.fleet.tables import TERRAINS
from rules.parsing import folded

MOST_SHIPS = 12


def moves_for_battle(scene: Scene) -> Iterator[Move]:
    """Yield the GM's moves for the battle as a whole."""
    state = scene.state
    chart = scene.state.chart
    if not state.exchange and len(turns.fighting_sides(scene)) > 1:
        yield Move("start", "Start the battle", partial(turns.start, scene), urgent=True)
    if contest := state.contest:
        rolls = contest.rolls
        whose = [Option(str(at), scene.name(roll.unit), roll) for at, roll in enumerate(rolls)]
        asks = [Choice("roll", "Whose roll", whose), ask_modifier(initial=2), Ask("reason", "Why")]
        yield Move("adjust", "Adjust the roll", partial(contests.adjust, scene, contest), asks)
    if state.pending:
        yield Move("skip", "Skip this step", partial(_skip_step, scene))
    yield _add_ship_move(scene)
    terrains = [
        Option(key, f"{name} ({scene.tables.at('zones', key)})", key)
        for key, name in TERRAINS.items()
    ]
    asks = [
        Choice("zone", "Zone", zone_options(scene, chart.zones)),
        Choice("terrain", "What is there", terrains, initial="nebula"),
        Ask("aspect", "Its aspect", help="Optional. Ships in the zone can invoke it."),
        Number("harder", "Added difficulty", 0, 12, rare=True),
    ]
    yield Move("zone", "Change a zone", partial(_change_zone, scene), asks)
    columns = Number("columns", "Columns", 2, MOST_COLUMNS, initial=chart.columns)
    rows = Number("rows", "Rows", 1, MOST_ROWS, initial=chart.rows)
    yield Move("resize", "Resize the map", partial(_resize, scene), [columns, rows])
    sides = [Option("", "Nobody", ""), *options_from({ship.side: ship.side for ship in scene})]
    asks = [
        Ask("text", "Aspect"),
        Number("invokes", "Free invokes", 0, 9),
        Choice("side", "For", sides),
    ]
    yield Move("add-aspect", "Add an aspect", partial(_add_aspect, scene), asks)
    texts = options_from({each.text: each.text for each in state.aspects})
    asks = [Several("texts", "Aspects", texts, required=True)]
    yield Move("remove-aspects", "Remove aspects", partial(_remove_aspects, scene), asks)
    if state.exchange and not state.pending:
        phases = [Option(each, each.title(), each) for each in Phase]
        able = [Option(str(ship.id), ship.name, ship) for ship in scene if scene.has_turn(ship)]
        asks = [
            Choice("phase", "Phase", phases, initial=state.phase.value),
            Choice("ship", "Whose turn", able),
        ]
        yield Move("set-turn", "Set the turn", partial(_set_turn, scene), asks)
    if state.exchange:
        yield Move("finish", "End the battle", partial(turns.finish, scene), drastic=True)


def moves_for_ship(scene: Scene, ship: Ship) -> Iterator[Move]:
    """Yield the GM's moves for one ship."""
    asks = [
        Choice("zone", "Zone", zone_options(scene, scene.state.chart.zones), initial=ship.zone),
        Ask("side", "Side", initial=ship.side),
        _ask_commander(scene, ship.commander),
    ]
    if scene.state.exchange:
        asks.append(Number("actions", "Crew actions taken", 0, 99, initial=ship.turn.actions))
    for key, left in ship.boosts.items():
        asks.append(Number(f"boosts-{key}", f"{ship.system_name(key)} Boosts", 0, 20, initial=left))
    yield Move("set", "Edit", partial(_set_by_hand, scene, ship), asks, edits=True)
    if scene.state.pending:
        return
    if scene.state.exchange:
        yield compels.compel_move(
            ship, scene.say, [each for each in scene if each.side != ship.side]
        )
        yield repairs.set_damage_move(ship, scene.say)
        tracks = options_from({key: track.name for key, track in ship.sheet.tracks.items()})
        asks = [Choice("track", "To", tracks), Number("shifts", "Shifts", 1, 99, initial=1)]
        yield Move("hit", "Deal a hit", partial(_deal_hit, scene, ship), asks)
    yield Move("remove", "Remove from the battle", partial(_remove, scene, ship), drastic=True)


def _ask_commander(scene: Scene, pk: int | None = None) -> Choice:
    """Return the question of which member commands a ship, starting at this one."""
    usual = Option("usual", "Nobody in particular", None)
    people = [Option(str(key), name, key) for key, name in scene.members.items()]
    anyone = "Any player can give orders to a ship of the crew’s that has no commander."
    initial = str(pk) if pk in scene.members else "usual"
    return Choice("commander", "Commanded by", [usual, *people], initial=initial, help=anyone)


def _add_ship_move(scene: Scene) -> Move:
    """Return the move that adds one of the campaign's ships to the battle."""
    ships = [
        Option(str(each.id), each.name, each, each.owner)
        for each in scene.reserves
        if not scene.get(each.id) and each.loss != "destroyed"
    ]
    zones = [Option("edge", "With its side, or at a free edge", "")]
    asks = [
        Choice("vessel", "Ship", ships),
        _ask_commander(scene),
        Choice("zone", "Zone", zones + zone_options(scene, scene.state.chart.zones)),
        Ask("side", "Side", help="Leave it empty for its owner’s."),
    ]
    return Move(
        "add-ship", "Add a ship", partial(add_ship, scene), asks, urgent=len(scene.state.ships) < 2
    )


def _find_or_add_side(scene: Scene, name: str) -> str:
    """Return the side with this name, whatever its letter case, adding it if it is new."""
    sides = scene.state.sides
    if folded(name) not in map(folded, sides):
        sides.append(name)
    return next(side for side in sides if folded(side) == folded(name))


def add_ship(
    scene: Scene, vessel: Vessel, side: str = "", zone: str = "", commander: int | None = None
) -> None:
    """Add a copy of a ship to the battle. With no zone, it joins its side or takes a free edge."""
    if len(scene.state.ships) >= MOST_SHIPS:
        raise Conflict(f"A battle has at most {MOST_SHIPS} ships. Remove one first.")
    side = _find_or_add_side(scene, side or vessel.owner)
    chart = scene.state.chart
    zones = chart.zones
    middle = (chart.rows - 1) // 2
    edges = [zones[middle], zones[middle - chart.rows], zones[len(zones) // 2], *zones]
    spots = [ship.zone for ship in scene if ship.side == side]
    spots += [each for each in edges if all(ship.zone != each for ship in scene)] + edges
    ship = Ship(**vessel.model_dump(), side=side, zone=zone or spots[0], commander=commander)
    scene.state.ships.append(ship)
    if scene.state.exchange:
        turns.make_ready(scene, ship)
    scene.say(f"{ship} joins the battle in {ship.zone}, for {side}.")


def _set_by_hand(
    scene: Scene,
    ship: Ship,
    zone: str,
    side: str,
    commander: int | None,
    actions: int = 0,
    **boosts: int,
) -> None:
    """Apply the Edit form. A ship that changes side is no longer anyone's prize."""
    side = _find_or_add_side(scene, side or ship.side)
    if side != ship.side:
        ship.captured = False
        ship.prize_crew = None
    ship.zone = zone
    ship.side = side
    ship.commander = commander
    ship.turn.actions = actions
    ship.boosts = {key: boosts[f"boosts-{key}"] for key in ship.boosts}
    scene.say(f"{ship} was edited: in {zone}, for {ship.side}.")


def _deal_hit(scene: Scene, ship: Ship, track: str, shifts: int) -> None:
    scene.queue_next(Hit(ship=ship.id, track=track, shifts=shifts))


def _remove(scene: Scene, ship: Ship) -> None:
    """Remove a ship from the battle. Whatever was on it stays in its zone."""
    for other in scene:
        for sortie in other.sorties.values():
            if sortie.host == ship.id:
                sortie.zone = ship.zone
    scene.state.ships = [each for each in scene if each is not ship]
    scene.say(f"{ship} is removed from the battle.")


def _skip_step(scene: Scene) -> None:
    scene.drop_first_pending()
    scene.say("That step is skipped.")


def _change_zone(scene: Scene, zone: str, terrain: str, aspect: str, harder: int) -> None:
    """Set a zone's terrain, aspect and difficulty."""
    difficulty = scene.tables.at("zones", terrain) + harder
    scene.state.chart.features[zone] = Zone(terrain=terrain, difficulty=difficulty, aspect=aspect)
    scene.say(f"{zone} is now {aspect or TERRAINS[terrain].lower()}, of difficulty {difficulty}.")


def _resize(scene: Scene, columns: int, rows: int) -> None:
    """Resize the map, unless that would leave a ship or a squadron off it."""
    chart = Chart(columns=columns, rows=rows)
    taken = {ship.zone for ship in scene}
    taken |= {
        each.zone for ship in scene for each in scene.squadrons(ship).values() if not each.host
    }
    if lost := sorted(taken - {*chart.zones}):
        raise Invalid(f"Something is in {lost[0]}, which would be off the map. Move it first.")
    chart.features = {
        zone: each for zone, each in scene.state.chart.features.items() if zone in chart.zones
    }
    scene.state.chart = chart


def _add_aspect(scene: Scene, text: str, invokes: int, side: str) -> None:
    if not text:
        raise Invalid(Fault("text", "Give the aspect a few words."))
    if invokes and not side:
        raise Invalid(Fault("side", "Choose whose the free invokes are."))
    scene.add_aspect(Aspect(text=text, side=side, invokes=invokes))
    scene.say(f"A new aspect: {text}.")


def _remove_aspects(scene: Scene, texts: list[str]) -> None:
    scene.state.aspects = [each for each in scene.state.aspects if each.text not in texts]
    scene.say(f"No longer in play: {', '.join(texts)}.")


def _set_turn(scene: Scene, phase: Phase, ship: Ship) -> None:
    state = scene.state
    state.done = [pk for pk in state.done if pk != ship.id and phase == state.phase]
    state.phase = phase
    state.up = ship.id
    scene.say(f"It is now {ship}’s turn in the {phase.title()} phase.")
