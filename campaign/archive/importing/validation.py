"""Working out all that the pages would show of an imported fight, starship or battle."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property

from campaign import games
from campaign.archive.importing.error_locations import require
from campaign.combat.board import Board as FightBoard
from campaign.combat.models import Fight, Phase
from campaign.combat.records import person, scene_of
from campaign.crews.models import Member
from campaign.fleet import records
from campaign.fleet.models import Battle, Ship
from campaign.fleet.selectors.battle_map import Plot
from campaign.fleet.selectors.board import Board as BattleBoard
from campaign.fleet.selectors.sheets import Layout
from rules.errors import Conflict, Invalid
from rules.fights import play
from rules.fights.roster import Roster
from rules.fights.scene import MOST_BEATEN, MOST_COMBATANTS, Seat
from rules.fights.scene import Scene as FightScene
from rules.fights.state import DRAWN_IDS
from rules.fights.state import State as FightState
from rules.fleet.battle.chart import MOST_COLUMNS, MOST_ROWS
from rules.fleet.battle.overrides import MOST_SHIPS
from rules.fleet.battle.scene import Scene as BattleScene
from rules.fleet.battle.state import State as BattleState
from rules.fleet.tables import TERRAINS, Tables
from rules.fleet.vessel import Vessel
from rules.registry import SCENES


def read_all(thing: object, but: tuple[str, ...] = ()) -> None:
    """Work out each of its public properties, so that a bad one raises now."""
    kind: type = type(thing)
    for name in _properties(kind):
        if name not in but and isinstance(value := getattr(thing, name), Iterator):
            list(value)


@cache
def _properties(kind: type) -> list[str]:
    own = (vars(each) for each in kind.__mro__ if not each.__module__.startswith("pydantic"))
    return [
        name
        for members in own
        for name, member in members.items()
        if isinstance(member, property | cached_property) and not name.startswith("_")
    ]


class Stage:
    """One roster serves every fight, because a long campaign has hundreds."""

    def __init__(self, gm: Member) -> None:
        self.gm = gm
        self.campaign = gm.campaign
        self.seats = [Seat(gm.roll), Seat(gm.roll, is_gm=False)]

    @cached_property
    def roster(self) -> Roster:
        campaign = self.campaign
        people = {each.pk: person(each, True) for each in campaign.characters.with_sheets()}
        locker = [each.held for each in campaign.items.filter(holder=None, pawned_for=0)]
        return Roster(campaign.rules, people, locker, games.library(campaign))

    def fight(self, fight: Fight) -> None:
        state = FightState.model_validate(fight.state)
        _require_phase(fight.phase, state.started, state.over)
        require(
            len(state.combatants) <= MOST_COMBATANTS, f"A fight has room for {MOST_COMBATANTS}."
        )
        require(len(state.beaten) <= MOST_BEATEN, f"A fight counts {MOST_BEATEN} beaten enemies.")
        _require_ids(state)
        for seat in self.seats[: 1 if state.over else 2]:
            scene = SCENES[self.campaign.game](state, self.roster, seat)
            for each in [each for each in scene if each.item]:
                if each.item not in self.roster.items:
                    scene.remove(each)
            board = FightBoard(fight, scene)
            read_all(board, but=("fallen",))
            for row in board.rows:
                read_all(row, but=("url",))
            scene.offers()
        if fight.phase == Phase.RUNNING:
            _play_out(scene_of(fight, self.gm))

    def starship(self, ship: Ship) -> None:
        _vessel(records.vessel_of(ship))

    def battle(self, battle: Battle) -> None:
        state = BattleState.model_validate(battle.state)
        _require_phase(battle.phase, bool(state.exchange), state.over)
        chart = state.chart
        ids = [ship.id for ship in state.ships]
        fits = 0 < chart.columns <= MOST_COLUMNS and 0 < chart.rows <= MOST_ROWS
        require(fits, f"A map is at most {MOST_COLUMNS} zones by {MOST_ROWS}.")
        require(all(z.terrain in TERRAINS for z in chart.features.values()), "Unknown terrain.")
        require(len({*ids}) == len(ids) <= MOST_SHIPS, f"At most {MOST_SHIPS} ships, each once.")
        for ship in state.ships:
            require(ship.zone in chart.zones, f"{ship} is off the map.")
            _vessel(ship)
        if not state.over:
            state = records.scene_of(battle, self.gm).state
        for seat in self.seats:
            board = BattleBoard(battle, BattleScene(state, seat, self.tables, [], {}))
            for each in (board, *board.cards, Plot(board)):
                read_all(each)

    @cached_property
    def tables(self) -> Tables:
        return records.tables_of(self.campaign)


def _require_ids(state: FightState) -> None:
    ids = [each.id for each in (*state.combatants, *state.beaten)]
    are_in_range = all(0 < each <= state.last_id or each in DRAWN_IDS for each in ids)
    require(
        are_in_range and len({*ids}) == len(ids),
        "Each combatant needs an id of its own, from 1 to last_id or of six digits.",
    )


def _play_out(scene: FightScene) -> None:
    """What a game has noted is read only by later moves. Nothing of this is stored."""
    for who in scene:
        for move in play.own_moves(scene, who):
            with suppress(Conflict, Invalid):
                play.outlook(move, {})
    with suppress(Conflict, Invalid):
        play.act(scene, None, "finish", {})


def _vessel(vessel: Vessel) -> None:
    for fault in vessel.sheet.faults():
        require(not fault.message.startswith("There is no "), fault.message)
    read_all(vessel)
    read_all(Layout(vessel))


def _require_phase(phase: str, has_started: bool, is_over: bool) -> None:
    wanted = Phase.of(started=has_started, over=is_over)
    require(phase == wanted, f"Its state is that of one that is {wanted}.")
