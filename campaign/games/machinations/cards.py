"""What Machinations adds to the home page and the briefing."""

from functools import partial
from typing import Any

from django.db.models import Q
from django.template import Context

from campaign.core.slots import Piece, add_to_slot

HOSTILE = Q(result__stored_outcome__hook__regex="^(Has an enemy|Owes a duel)")
"""The story hooks that are enemies, and that the briefing lists with the others."""


def register() -> None:
    piece = partial(Piece, game="machinations")
    add_to_slot("home-to-do", piece(20, "games/machinations/waiting.html"))
    add_to_slot("briefing", piece(50, "games/machinations/briefing.html", _hooks_and_wages))
    add_to_slot("briefing-enemies", piece(10, "games/machinations/grudges.html", _grudges))


def _hooks_and_wages(page: Context) -> dict[str, Any]:
    """Return the briefing's open story hooks, and the retainers who are owed wages."""
    campaign = page["campaign"]
    return {
        "hooks": campaign.story_hooks.exclude(HOSTILE).select_related("result__character"),
        "unpaid": campaign.retainers.filter(owed__gt=0).select_related("hired_by"),
    }


def _grudges(page: Context) -> dict[str, Any]:
    """Return the enemies that characters made while carousing, each with whose it is."""
    hooks = page["campaign"].story_hooks.filter(HOSTILE).select_related("result__character")
    return {"grudges": [(hook.result.character, str(hook)) for hook in hooks]}
