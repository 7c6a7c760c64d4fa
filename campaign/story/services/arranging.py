"""Saving where a GM has put things on the relationship map."""

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.story.models import Pin
from campaign.story.models.ties import FARTHEST
from campaign.story.selectors.relationship_map import map_for
from rules.errors import Conflict


def move(*, key: str, x: int, y: int, by: Member) -> None:
    """Put one thing at a place, and fix the others where they are, so that none of them jumps."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        nodes = {node.thing.key: node for node in map_for(by).nodes}
        if key not in nodes:
            raise Conflict("That is no longer on the map.")
        pins = {pin.key: pin for pin in campaign.pins.all()}
        for each, node in nodes.items():
            pin = pins.get(each) or Pin.for_key(each, campaign)
            if each == key:
                _save(pin, x, y, is_placed_by_secrets=False)
            elif (pin.x, pin.y) != (node.x, node.y):
                _save(pin, node.x, node.y, is_placed_by_secrets=not node.is_public)


def reset(*, by: Member) -> None:
    """Forget the arrangement, so that the map is laid out afresh."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        campaign.pins.update(x=None, y=None, is_placed_by_secrets=False)


def _save(pin: Pin, x: int, y: int, *, is_placed_by_secrets: bool) -> None:
    """Save where a pin stands on the relationship map, within its bounds."""
    pin.x, pin.y = (max(-FARTHEST, min(FARTHEST, each)) for each in (x, y))
    pin.is_placed_by_secrets = is_placed_by_secrets
    pin.save()
