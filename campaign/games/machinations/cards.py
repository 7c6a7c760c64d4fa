"""What Machinations adds to the home page, a sheet, the briefing and the table."""

from functools import partial
from typing import Any

from django.db.models import Count, F, Window
from django.template import Context

from campaign.characters.models import Draft
from campaign.characters.services.health import is_dead, living
from campaign.core.prepared import prefetch
from campaign.core.slots import Piece, add_to_slot
from campaign.games.machinations.models import (
    Business,
    Retainer,
    StoryHook,
)
from campaign.games.machinations.selectors import holdings
from campaign.games.machinations.selectors.downtime import Port
from campaign.sessions.models import State

NEW_CHARACTERS = Draft.objects.filter(character=None).alias(campaign=F("member__campaign"))
MOST_HOOKS = 12


def register() -> None:
    """Add this app's cards to other apps' pages."""
    piece = partial(Piece, game="machinations")
    add_to_slot("home-to-do", piece(20, "games/machinations/waiting.html", needs=[NEW_CHARACTERS]))
    add_to_slot("home-to-do", piece(21, "games/machinations/carousing_waits.html"))
    add_to_slot("home-now", piece(10, "games/machinations/port/invitation.html", _plans))
    kept = [Business.objects.all(), Retainer.objects.all()]
    property_card = piece(10, "games/machinations/property.html", _holdings, needs=kept)
    add_to_slot("character-gear", property_card)
    add_to_slot("shore-leave", piece(10, "games/machinations/port/link.html"))
    add_to_slot("before-closing", piece(10, "games/machinations/port/closing.html", _to_roll))
    hooks = [StoryHook.objects.all()]
    add_to_slot("briefing", piece(50, "games/machinations/briefing.html", _hooks, needs=hooks))
    unpaid = [Retainer.objects.filter(owed__gt=0)]
    wages = piece(51, "games/machinations/unpaid_retainers.html", _unpaid, needs=unpaid)
    add_to_slot("briefing", wages)
    for slot in ("table", "screen-plan"):
        add_to_slot(slot, piece(50, "games/machinations/between_fights_card.html"))
    add_to_slot("stat-block-help", piece(10, "games/machinations/stat_block_help.html"))


def _plans(page: Context) -> dict[str, Any]:
    """Find the visitor's first character with no plans in port, and what the others' cost."""
    session = page["session"]
    own = [character for character, *_ in page["mine"] if not is_dead(character)]
    if not (page["campaign"].has_downtime and session and session.state == State.SHORE_LEAVE):
        return {}
    prefetch([session], "downtimes")
    chosen = {each.character_id: each for each in session.downtimes.all()}
    costs = {each: chosen[each.pk].cost_at(each.level) for each in own if each.pk in chosen}
    return {"undecided": next((each for each in own if each not in costs), None), "costs": costs}


def _holdings(page: Context) -> dict[str, Any]:
    """Find the businesses and the retainers of the character whose sheet this is."""
    character = page["character"]
    return {
        "businesses": holdings.businesses_of(character),
        "retainers": holdings.retainers_of(character.campaign, character),
    }


def _to_roll(page: Context) -> dict[str, Any]:
    """Find the plans that closing shore leave would roll, and the crew who have none."""
    if not page["campaign"].has_downtime:
        return {}
    port = Port(page["campaign"], page["session"])
    port.crew = living(stake.character for stake in page["stakes"] if stake.character)
    chosen = [port.choices[each] for each in port.crew if each in port.choices]
    return {
        "plans": [each for each in chosen if not each.grade],
        "idle": [each for each in port.crew if each not in port.choices],
    }


def _hooks(page: Context) -> dict[str, Any]:
    """Return the newest story hooks that are not listed as enemies, each with their `total`."""
    campaign = page["campaign"]
    hooks = campaign.story_hooks.exclude(enemy__in=campaign.contacts.kept().filter(standing__lt=0))
    hooks = hooks.select_related("result__character").defer("result__character__rolls")
    return {"hooks": list(hooks.annotate(total=Window(Count("pk"))).order_by("-id")[:MOST_HOOKS])}


def _unpaid(page: Context) -> dict[str, Any]:
    return {"unpaid": page["campaign"].retainers.filter(owed__gt=0).select_related("hired_by")}
