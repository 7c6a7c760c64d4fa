"""Fights and the table's log in an export. The steps kept for undoing are left out."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from campaign.combat import hooks
from campaign.combat.models import Fight, Line, Phase, RulesState, Step
from campaign.combat.selectors.board import FightBoard
from campaign.combat.selectors.scenes import person, scene_of
from campaign.combat.services.old_exports import upgrade_fights
from campaign.core.export import checks
from campaign.core.export.checks import require
from campaign.core.export.ids import IdOf, InDocument, InText, NewId
from campaign.core.export.sections import Section, add_sections, leave_out
from campaign.crews.models import Member
from rules.errors import Conflict, Invalid
from rules.fights import play
from rules.fights.joining import MOST_BEATEN, MOST_COMBATANTS
from rules.fights.results import Result
from rules.fights.roster import Roster
from rules.fights.scene import Scene
from rules.fights.seat import Seat
from rules.fights.state import DRAWN_IDS, State
from rules.registry import SCENES


class InCharactersKit(InDocument):
    """The value is a combatant. An enemy's kit is numbered by its stat block, which is no id."""

    def renumber(self, value: Any, new_id: NewId) -> Any:
        return super().renumber(value, new_id) if value["character"] else value


IDS_IN_A_FIGHT = InDocument(
    {
        "combatants.*": InCharactersKit(
            {
                "memory.in hand": InText(r"(?P<items>\d+)"),
                "memory.attack/arm": InText(r"(?P<items>\d+)-.+"),
            }
        ),
        "combatants.*.character": IdOf("characters"),
        "combatants.*.master": IdOf("characters"),
        "combatants.*.item": IdOf("items"),
        "carried_off.*": IdOf("characters"),
        "notes.craft_outcomes.*.item": IdOf("items"),
        "notes.fired.@": InText(r"(?P<items>\d+)/.+"),
        "notes.fired.*.item": IdOf("items"),
    }
)


def register() -> None:
    """Add this app's models to every export and import."""
    leave_out(Step)
    add_sections(
        Section(
            "fights",
            Fight,
            "id name phase state is_awarded session",
            optional="fought_in",
            embedded_ids={"state": IDS_IN_A_FIGHT},
            field_checks={"state": checks.stored_as(State)},
            after_import=upgrade_fights,
            row_checker=FightCheck,
        ),
        Section(
            "lines",
            Line,
            "id by text told total is_typed fight at",
            optional="passed is_prompt round result",
            field_checks={"result": _check_result},
            left_out="step",
            renamed={"told": "player_text"},
        ),
    )


def _check_result(value: Any, campaign: Any) -> Any:
    """Check the result of a line that has one."""
    return None if value is None else Result.model_validate(value).as_json()


class FightCheck:
    """Checks that an imported fight can be shown and played on. One roster serves every fight."""

    def __init__(self, gm: Member) -> None:
        self.gm = gm
        self.campaign = gm.campaign

    @cached_property
    def roster(self) -> Roster:
        """The campaign's characters and locker, as a fight reads them."""
        campaign = self.campaign
        people = {each.pk: person(each, True) for each in campaign.characters.with_sheets()}
        locker = [each.held for each in campaign.items.filter(holder=None, pawned_for=0)]
        return Roster(campaign.rules, people, locker, hooks.library_of(campaign))

    def __call__(self, fight: Fight) -> None:
        state = State.model_validate(fight.state)
        require_phase(fight.phase, state)
        require(
            len(state.combatants) <= MOST_COMBATANTS, f"A fight has room for {MOST_COMBATANTS}."
        )
        require(len(state.beaten) <= MOST_BEATEN, f"A fight counts {MOST_BEATEN} beaten enemies.")
        _require_distinct_ids(state)
        _require_places_on_the_map(state)
        for is_gm in [True] if state.over else [True, False]:
            scene = SCENES[self.campaign.game](state, self.roster, Seat(self.gm.roll, is_gm=is_gm))
            for each in [each for each in scene if each.item]:
                if each.item not in self.roster.items:
                    scene.remove(each)
            _work_out_what_is_shown(FightBoard(fight, scene))
            scene.offers()
        if fight.phase == Phase.RUNNING:
            _try_every_move(scene_of(fight, self.gm))


def require_phase(phase: str, state: RulesState) -> None:
    """Refuse a fight or a battle whose stored phase disagrees with its state."""
    wanted = Phase.of(state)
    require(phase == wanted, f"Its state is that of one that is {wanted}.")


def _require_distinct_ids(state: State) -> None:
    """Refuse a fight in which two combatants share an id, or one has an impossible id."""
    ids = [each.id for each in (*state.combatants, *state.beaten)]
    are_in_range = all(0 < each <= state.last_id or each in DRAWN_IDS for each in ids)
    require(
        are_in_range and len({*ids}) == len(ids),
        "Each combatant needs an id of its own, from 1 to last_id or of six digits.",
    )


def _require_places_on_the_map(state: State) -> None:
    """Refuse a position that is off the map, or in a fight that has none."""
    for each in state.combatants:
        if each.position:
            is_on_map = state.map and state.map.bounds.contains(each.position)
            require(is_on_map, f"{each}’s position is not on the fight’s map.")


def _work_out_what_is_shown(board: FightBoard) -> list[object]:
    """Return all that the tracker works out as it is drawn, so that a bad state raises now."""
    shown: list[object] = [board.panels]
    for row in board.rows:
        shown += [row.initiative, row.health, row.figures, row.reminders, row.moves, row.overrides]
    return shown


def _try_every_move(scene: Scene) -> None:
    """Preview each open move and then finish, storing nothing. Only moves read a game's notes."""
    for who in scene:
        for move in play.own_moves(scene, who):
            with suppress(Conflict, Invalid):
                play.outlook(move, {})
    with suppress(Conflict, Invalid):
        play.make_move(scene, None, "finish", {})
