"""What only a campaign of The Game With No Name has, in an export."""

from campaign.core.export import checks
from campaign.core.export.checks import require
from campaign.core.export.sections import Section, add_sections
from campaign.games.nameless.models import Petition, Roll
from campaign.market.export import GOODS, check_any_goods
from rules.nameless.build import Pick
from rules.nameless.checks import Attempt


def register() -> None:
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
            Petition,
            "id character by label picks goods",
            game="nameless",
            embedded_ids={"goods": GOODS},
            field_checks={
                "picks": checks.list_of(checks.parses_as(Pick)),
                "goods": checks.unless_empty(check_any_goods),
            },
            row_checker=checks.each_row(_check_petition),
        ),
    )


def _check_roll(roll: Roll) -> None:
    require(roll.attempts, "It needs a check.")
    for attempt in roll.attempts:
        for each in (attempt, *attempt.reached):
            checks.read_all(each)
        for check in attempt.checks:
            is_whole = len(check.faces) == check.knack.dice + 1
            require(is_whole and {*check.shown} <= {*range(1, 7)}, f"{check.faces} is no throw.")


def _check_petition(petition: Petition) -> None:
    require(petition.picks or petition.goods, "It asks for nothing.")
