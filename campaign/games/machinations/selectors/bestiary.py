"""The enemies and traps that a GM has made."""

from django.urls import reverse

from campaign.crews.models import Campaign, Member
from campaign.games.machinations.models.bestiary import Plan
from campaign.games.machinations.selectors.content import content_of
from campaign.journal.hooks import Enemy
from rules.machinations.enemies.book_enemies import ENEMIES
from rules.machinations.enemies.stat_block import Block
from rules.machinations.enemies.traps import TrapDesign


def custom_stat_blocks(campaign: Campaign) -> dict[str, Block]:
    """Return the stat blocks of the campaign's own enemies, by key."""
    plans = _plans(campaign).items()
    content = content_of(campaign)
    return {
        key: plan.stat_block(content) for key, plan in plans if not isinstance(plan, TrapDesign)
    }


def custom_traps(campaign: Campaign) -> dict[str, TrapDesign]:
    """Return the campaign's own traps, by key."""
    return {key: plan for key, plan in _plans(campaign).items() if isinstance(plan, TrapDesign)}


def enemies_to_link(reader: Member) -> list[Enemy]:
    """Return the campaign's own enemies and then the book's, for a GM alone."""
    if not reader.is_gm:
        return []
    page = reverse("machinations:bestiary", args=[reader.campaign_id])
    own = [each for each in reader.campaign.custom_enemies.all() if each.design["kind"] != "trap"]
    names = {each.key: each.name for each in own} | dict(ENEMIES.choices)
    return [Enemy(name, f"{page}#{key}", key, "block") for key, name in names.items()]


def _plans(campaign: Campaign) -> dict[str, Plan]:
    """Return the design of each of the campaign's own enemies and traps, by key."""
    return {each.key: each.plan for each in campaign.custom_enemies.all()}
