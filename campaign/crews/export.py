"""The campaign, its members, its log and its notices in an export."""

from typing import Any

from campaign.core.export import checks
from campaign.core.export.checks import require
from campaign.core.export.error_locations import locating_faults
from campaign.core.export.ids import InText, NewId
from campaign.core.export.sections import Section, add_sections, leave_out
from campaign.crews.models import (
    Activity,
    Bulletin,
    Campaign,
    Heartbeat,
    Invitation,
    Member,
    Notice,
    Role,
    UsedKey,
)

_IN_A_CAMPAIGN = r"/campaigns/(?P<campaign>\d+)/(?:[a-z-]+/)*"


class NoticeAddress(InText):
    """The pages that a notice may lead to. Any other would be wrong on another site."""

    def add_page(self, pattern: str) -> None:
        """Allow addresses in which this follows the campaign's own, or a folder of that."""
        self.add(f"{_IN_A_CAMPAIGN}{pattern}(?:[a-z-]+/)*")

    def renumber(self, value: Any, new_id: NewId) -> Any:
        return super().renumber(value, new_id) if self.match(value) else "/"


NOTICE_ADDRESS = NoticeAddress(_IN_A_CAMPAIGN)


def register() -> None:
    """Add this app's models to every export and import."""
    leave_out(Invitation, UsedKey, Bulletin, Heartbeat)
    add_sections(
        Section(
            "campaign",
            Campaign,
            "id name game house_rules options newcomer_xp has_fleet era created_at",
            optional="has_downtime hidden_entries",
            older_defaults={"has_downtime": lambda row: None},
            left_out="version edition archived_at deleted_at is_partial",
            via="pk",
            field_checks={
                "house_rules": checks.list_of(checks.in_the_game(lambda game: game.house_rules)),
                "hidden_entries": checks.of_type(list[str]),
                "options": checks.of_type(dict),
            },
            after_import=_check_options,
        ),
        Section(
            "members",
            Member,
            "id name role removed_at real_dice",
            left_out="user",
            after_import=_require_one_gm,
        ),
        Section("activity", Activity, "id by text at"),
        Section(
            "notices",
            Notice,
            "id member text url at",
            optional="digest",
            left_out="tries_left",
            via="member__campaign",
            embedded_ids={"url": NOTICE_ADDRESS},
            field_checks={"url": _check_address},
        ),
    )


def _check_options(campaign: Campaign) -> None:
    """Refuse options that the game cannot read. They may name homebrew, so this comes last."""
    with locating_faults("campaign", field="options"):
        campaign.rules.options.model_validate(campaign.options)


def _check_address(url: str, campaign: Campaign) -> None:
    """Refuse a notice's address unless it is a page of the campaign."""
    require(url == "/" or NOTICE_ADDRESS.match(url), f"“{url}” is not a page of the campaign.")


def _require_one_gm(campaign: Campaign) -> None:
    gms = list(campaign.members.filter(role=Role.GM))
    with locating_faults("members"):
        require(len(gms) == 1 and not gms[0].removed_at, "A campaign has exactly one GM.")
