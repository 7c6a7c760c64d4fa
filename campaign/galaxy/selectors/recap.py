"""Where the crew went, for a session's recap."""

from collections.abc import Iterator

from campaign.galaxy.selectors.labels import world_labels
from campaign.sessions.models import Session
from campaign.sessions.selectors.story import link


def journeys(session: Session) -> Iterator[str]:
    """Yield a paragraph on the session's journeys. A world that the crew reached is not hidden."""
    legs = list(session.legs.all())
    if not legs:
        return
    campaign = session.campaign
    labels = world_labels(campaign, campaign.worlds.filter(is_revealed=True))
    before = campaign.legs.filter(pk__lt=legs[0].pk).last()
    first, *later = (link(labels[leg.world_id]) for leg in legs)
    start = f"left {link(labels[before.world_id])} for" if before else "arrived at"
    onwards = f", and went on to {', then '.join(later)}" if later else ""
    yield f"The crew {start} {first}{onwards}."
