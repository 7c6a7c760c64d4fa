"""The races that a new character can be given whole."""

from campaign.crews.models import Campaign
from campaign.games.machinations.selectors.content import content_of
from rules.machinations.content import races


def races_on_offer(campaign: Campaign) -> dict[str, races.Race]:
    """Return the book's sample races and then the campaign's own, if their traits are on offer."""
    traits = content_of(campaign).traits
    saved = (
        races.Race(f"saved-{race.pk}", race.name, f"Saved by {race.by}.", race.traits, traits)
        for race in campaign.races.select_related("by")
    )
    offered = (race for race in (*races.RACES, *saved) if traits.unlisted.isdisjoint(race.traits))
    return {race.key: race for race in offered}
