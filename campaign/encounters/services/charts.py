"""A campaign's copy of the tables."""

from collections.abc import Mapping

from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member
from rules.encounters.charts import Charts
from rules.encounters.reference import CHARTS


def own_entries(campaign: Campaign) -> dict[str, dict[str, str]]:
    """Return the entries that a campaign has rewritten, by table and then by total."""
    return {own.key: own.entries for own in campaign.charts.all()}


def charts_of(campaign: Campaign) -> Charts:
    """Return every table, with the campaign's own entries in place of the book's."""
    own = own_entries(campaign)
    return {key: chart.rewritten(own.get(key, {})) for key, chart in CHARTS.items()}


def overwritten(own: Mapping[str, str], entries: Mapping[str, str]) -> dict[str, str]:
    """Return a campaign's own entries with these changes. A blank one is dropped."""
    return {total: entry for total, entry in {**own, **entries}.items() if entry}


def rewrite(*, key: str, entries: Mapping[str, str], by: Member) -> None:
    """Replace some of a table's entries for this campaign. The other rows stay as they are."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        own, _ = campaign.charts.get_or_create(key=key)
        own.entries = overwritten(own.entries, entries)
        own.save()
