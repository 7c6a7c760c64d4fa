"""Rolling rumours, keeping them, and letting the crew hear them."""

from typing import Any

from django.utils.text import Truncator

from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member
from campaign.galaxy.models import World
from campaign.plot.models import Rumour
from campaign.plot.selectors.setting import setting_of
from campaign.plot.services import decks
from rules.errors import Conflict
from rules.plot.generators import roll_rumour

MOST_RUMOURS = 1_000
LONGEST_RUMOUR = 500


def roll(campaign: Campaign, seed: int | None = None, world: World | None = None) -> Rumour:
    """Return an unsaved rumour that is told on a world, and names nothing secret.

    With no seed it is the campaign's next, so it is unlike those before it.
    """
    if seed is None:
        seed = decks.next_seed(campaign, "rumours")
    rolled = roll_rumour(setting_of(campaign), seed)
    text = Truncator(rolled.text).chars(LONGEST_RUMOUR)
    return Rumour(campaign=campaign, text=text, is_true=rolled.is_true, world=world)


def add(
    *, text: str, is_true: bool, by: Member, world: World | None = None, is_heard: bool = False
) -> Rumour:
    """Keep a rumour. Players can read it once it `is_heard`."""
    by.require_gm()
    with locked(by.campaign, world) as campaign:
        if campaign.rumours.count() >= MOST_RUMOURS:
            raise Conflict(f"A campaign keeps at most {MOST_RUMOURS:,} rumours. Delete an old one.")
        return campaign.rumours.create(text=text, is_true=is_true, world=world, is_heard=is_heard)


def edit(*, rumour: Rumour, by: Member, **changes: Any) -> Rumour:
    """Change any of the fields that `add` takes."""
    by.require_gm()
    with locked(by.campaign, rumour, changes.get("world")):
        for name, value in changes.items():
            setattr(rumour, name, value)
        rumour.save()
        return rumour


def tell(*, rumour: Rumour, by: Member) -> str:
    """Let the players read a rumour."""
    edit(rumour=rumour, is_heard=True, by=by)
    return "The crew has heard the rumour."


def delete(*, rumour: Rumour, by: Member) -> str:
    by.require_gm()
    with locked(by.campaign, rumour):
        rumour.delete()
        return "The rumour is deleted."
