"""Starships, their stations and their battles in an export."""

from functools import cached_property

from campaign.combat.export import require_phase
from campaign.core.export import checks
from campaign.core.export.checks import require
from campaign.core.export.ids import IdOf, InDocument
from campaign.core.export.sections import Section, add_sections
from campaign.crews.export import NOTICE_ADDRESS
from campaign.crews.models import Campaign, Member
from campaign.fleet.models import Battle, HouseTables
from campaign.fleet.selectors import scenes
from campaign.fleet.selectors.battle_map import BattleMap
from campaign.fleet.selectors.board import BattleBoard
from campaign.fleet.selectors.sheets import SheetLayout
from campaign.starships.models import FateShip, Station
from rules.errors import Invalid
from rules.fights.seat import Seat
from rules.fleet.battle.hex_map import MOST_COLUMNS, MOST_ROWS
from rules.fleet.battle.overrides import MOST_SHIPS
from rules.fleet.battle.scene import Scene
from rules.fleet.battle.state import State
from rules.fleet.ship_design import Design
from rules.fleet.ship_state import Condition, Vessel
from rules.fleet.skills import SKILLS
from rules.fleet.tables import ROWS, TERRAINS, Tables
from rules.parsing import Json

IDS_IN_A_CONDITION = InDocument({"upkeep.payers.*": IdOf("characters")})
PATHS_TO_SHIPS = (
    *("ships.*.id", "ships.*.prize_crew.0", "ships.*.sorties.*.host", "up", "done.*"),
    *(f"pending.*.{field}" for field in ("ship", "by", "chooser", "rival", "about")),
    *(f"pending.*.{field}.0" for field in ("marines", "roll.unit", "against.unit")),
)
IDS_IN_A_BATTLE = InDocument(
    {
        "ships.*.commander": IdOf("members"),
        "ships.*.condition": IDS_IN_A_CONDITION,
        **dict.fromkeys(PATHS_TO_SHIPS, IdOf("starships")),
    }
)


def register() -> None:
    """Add this app's models to every export and import."""
    NOTICE_ADDRESS.add_page(r"battles/(?P<battles>\d+)/")
    add_sections(
        Section("fleet_tables", HouseTables, "id changed", field_checks={"changed": _check_tables}),
        Section(
            "starships",
            FateShip,
            "id name faction design condition",
            embedded_ids={"condition": IDS_IN_A_CONDITION},
            may_be_deleted=True,
            field_checks={
                "design": checks.parses_as(Design),
                "condition": checks.parses_as(Condition),
            },
            row_checker=checks.each_row(lambda ship: _check_vessel(scenes.vessel_of(ship))),
        ),
        Section(
            "posts",
            Station,
            "id ship character skill rank",
            left_out="ship retainer turret",
            renamed={"ship": "fate_ship", "skill": "role"},
            via="fate_ship__campaign",
            field_checks={"skill": checks.one_of(SKILLS)},
        ),
        Section(
            "battles",
            Battle,
            "id name phase state lines",
            optional="fought_in",
            left_out="steps",
            embedded_ids={"state": IDS_IN_A_BATTLE},
            may_be_deleted=True,
            field_checks={"state": checks.unless_empty(checks.stored_as(State))},
            row_checker=BattleCheck,
        ),
    )


class BattleCheck:
    """Checks that an imported battle can be shown, to a GM and to a player."""

    def __init__(self, gm: Member) -> None:
        self.gm = gm

    @cached_property
    def tables(self) -> Tables:
        """The campaign's figures for the fleet's tables."""
        return scenes.tables_of(self.gm.campaign)

    def __call__(self, battle: Battle) -> None:
        state = State.model_validate(battle.state)
        require_phase(battle.phase, state)
        chart = state.chart
        ids = [ship.id for ship in state.ships]
        fits = 0 < chart.columns <= MOST_COLUMNS and 0 < chart.rows <= MOST_ROWS
        require(fits, f"A map is at most {MOST_COLUMNS} zones by {MOST_ROWS}.")
        require(all(z.terrain in TERRAINS for z in chart.features.values()), "Unknown terrain.")
        require(len({*ids}) == len(ids) <= MOST_SHIPS, f"At most {MOST_SHIPS} ships, each once.")
        for ship in state.ships:
            require(ship.zone in chart.zones, f"{ship} is off the map.")
            _check_vessel(ship)
        if not state.over:
            state = scenes.scene_of(battle, self.gm).state
        for is_gm in (True, False):
            scene = Scene(state, Seat(self.gm.roll, is_gm=is_gm), self.tables)
            _work_out_battle(BattleBoard(battle, scene))


def _check_tables(changed: Json, campaign: Campaign) -> None:
    """Refuse changed tables with an unknown row, or a figure that is out of range."""
    for key, values in checks.validate(dict[str, list[int]], changed).items():
        for fault in ROWS[key].faults(values):
            raise Invalid(fault)


def _check_vessel(vessel: Vessel) -> None:
    """Refuse a ship with a key that is in no catalogue, or whose sheet cannot be worked out."""
    for fault in vessel.sheet.faults():
        require(not fault.message.startswith("There is no "), fault.message)
    _work_out_sheet(vessel)


def _work_out_sheet(vessel: Vessel) -> list[object]:
    """Return all that a ship's page works out as it is drawn, so that a bad ship raises now."""
    layout = SheetLayout(vessel)
    shown: list[object] = [vessel.aspects, vessel.troubles, layout.figures, layout.facts]
    return [
        *shown,
        layout.column,
        *layout.tracks,
        *layout.consequence_slots,
        layout.stunts,
        layout.stations,
    ]


def _work_out_battle(board: BattleBoard) -> list[object]:
    """Return all that a battle's page works out as it is drawn, so that a bad state raises now."""
    shown: list[object] = [BattleMap(board), *board.throws, board.margin]
    for card in board.cards:
        shown += [card.tracks, card.troubles, card.labels, card.pools, card.actions, card.intel]
        shown += [card.moves, card.overrides]
    return shown
