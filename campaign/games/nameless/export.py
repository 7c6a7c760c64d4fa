"""What only a campaign of The Game With No Name has, in an export."""

from contextlib import suppress

from campaign.characters.models import Draft
from campaign.core.export import checks
from campaign.core.export.checks import require
from campaign.core.export.sections import Section, add_sections
from campaign.games.nameless.models import PlayerRequest, Roll
from campaign.games.nameless.selectors.builder import CREATION, CharacterBuilder
from campaign.market.export import GOODS, check_any_goods
from rules.errors import Invalid
from rules.nameless.build import Pick
from rules.nameless.checks import Attempt


def register() -> None:
    """Add this app's models to every export and import."""
    add_sections(
        Section(
            "checks",
            Roll,
            "id character label stored era is_secret at",
            game="nameless",
            field_checks={"stored": checks.list_of(checks.parses_as(Attempt))},
            row_checker=checks.each_row(_check_roll),
        ),
        Section(
            "petitions",
            PlayerRequest,
            "id character by label picks goods",
            game="nameless",
            embedded_ids={"goods": GOODS},
            field_checks={
                "picks": checks.list_of(checks.parses_as(Pick)),
                "goods": checks.unless_empty(check_any_goods),
            },
            row_checker=checks.each_row(_check_request),
        ),
    )


def _check_roll(roll: Roll) -> None:
    """Refuse a roll whose dice could not have been thrown, or that cannot be shown."""
    require(roll.attempts, "It needs a check.")
    for attempt in roll.attempts:
        for check in attempt.checks:
            is_whole = len(check.faces) == check.knack.dice + 1
            require(is_whole and {*check.shown} <= {*range(1, 7)}, f"{check.faces} is no throw.")
    _work_out(roll)


def _work_out(roll: Roll) -> object:
    """Return all that a roll's page shows of its checks, so that a broken one raises now."""
    reached = [check for attempt in roll.attempts for check in attempt.reached]
    return roll.story, str(roll), [(check.kept, check.target) for check in reached]


def check_draft(draft: Draft) -> None:
    """Refuse a draft that the builder could not show."""
    require(not (draft.paper or draft.submitted), "This game has no characters from paper.")
    require(draft.character_id or not draft.is_advance, "An advance needs a character.")
    if draft.build:
        require("picks" in draft.build and draft.build.keys() <= {*CREATION}, "It needs picks.")
        builder = CharacterBuilder(draft)
        with suppress(Invalid):  # The builder says what is wrong with it.
            _ = builder.faults, builder.steps, builder.rows, builder.debts


def _check_request(player_request: PlayerRequest) -> None:
    """Refuse a player's request that asks for nothing."""
    require(player_request.picks or player_request.goods, "It asks for nothing.")
