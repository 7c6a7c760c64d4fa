"""A campaign's homebrew in an export."""

from campaign.core.export import checks
from campaign.core.export.error_locations import locating_faults
from campaign.core.export.sections import Section, add_sections
from campaign.crews.export import NOTICE_ADDRESS
from campaign.crews.models import Campaign
from campaign.homebrew.models import OwnEntry, Pack
from campaign.homebrew.pack_file import Contents
from campaign.homebrew.selectors.trials import rules_with
from campaign.homebrew.services.editions import require_something_to_choose, require_sound
from rules.catalogue import HOMEBREW_KEY
from rules.homebrew.changes import BadAddition
from rules.registry import GAMES

SECTION = "own_entries"


def register() -> None:
    """Add this app's models to every export and import."""
    NOTICE_ADDRESS.add_page(rf"homebrew/(?P<{SECTION}>\d+)/")
    add_sections(
        Section(
            SECTION,
            OwnEntry,
            "id key kind details state is_secret author version",
            is_new=True,
            circular="author",
            may_be_deleted=True,
            field_checks={"key": _check_key, "kind": _check_kind},
            changes_rules=_put_in_force,
        ),
        Section(
            "packs",
            Pack,
            "id uid name version is_own contents",
            is_new=True,
            field_checks={"contents": checks.stored_as(Contents)},
        ),
    )


def _check_key(key: str, campaign: Campaign) -> None:
    checks.require(HOMEBREW_KEY.fullmatch(key), f"“{key}” is not the key of a homebrew entry.")


def _check_kind(kind: str, campaign: Campaign) -> None:
    checks.require_key(kind, campaign.rules.homebrew_kinds)


def _put_in_force(campaign: Campaign) -> None:
    """Check the imported entries and what the campaign hides, and make them its rules."""
    book = GAMES[campaign.game]
    known = {f"{key}/{each.key}" for key in book.hideable for each in book.catalogues[key]}
    with locating_faults("campaign", field="hidden_entries"):
        for hidden in campaign.hidden_entries:
            checks.require_key(hidden, known)
    entries = list(campaign.own_entries.all())
    for number, entry in enumerate(entries, 1):
        with locating_faults(SECTION, number, "details"):
            entry.addition(secrets=True)
    accepted = [each for each in entries if each.is_accepted]
    try:
        game = rules_with(campaign, accepted)
    except BadAddition as error:
        with locating_faults(SECTION, [each.key for each in entries].index(error.key) + 1):
            raise
    with locating_faults(SECTION):
        require_sound(campaign, entries)
        require_something_to_choose(game)
    if accepted or campaign.hidden_entries:
        campaign.next_edition()
