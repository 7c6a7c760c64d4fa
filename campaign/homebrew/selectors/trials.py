"""The rules that a campaign would have with some entries added or changed."""

from collections.abc import Collection

from campaign.crews.models import Campaign
from campaign.homebrew.models import OwnEntry
from rules.catalogue import Entry
from rules.errors import Invalid
from rules.homebrew.changes import BadAddition, Changes
from rules.homebrew.games import ChangeableGame
from rules.registry import GAMES


def rules_with(
    campaign: Campaign, changed: Collection[OwnEntry], *, secrets: bool = False
) -> ChangeableGame:
    """Return the campaign's rules as they would be with these entries, or raise `BadAddition`.

    The entries need not be saved, and a proposal counts as accepted.
    """
    entries = {each.key: each for each in (*campaign.own_entries.accepted(), *changed)}
    additions = [each.addition(secrets) for each in entries.values()]
    try:
        return GAMES[campaign.game].with_changes(Changes(additions, campaign.hidden_entries))
    except BadAddition as error:
        if any(each.key == error.key for each in changed):
            raise
        raise Invalid(f"{entries[error.key]} would stop working. {error}") from None


def entry_in(game: ChangeableGame, own: OwnEntry) -> Entry:
    """Return a homebrew entry as these rules, which must have it, have it."""
    catalogues = (game.catalogues[key] for key in own.shape.catalogues)
    return next(each[own.key] for each in catalogues if own.key in each)
