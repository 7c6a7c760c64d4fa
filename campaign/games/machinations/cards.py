"""What Machinations adds to the home page and the briefing."""

from functools import partial
from typing import Any

from django.db.models import Q
from django.template import Context

from campaign.core.slots import Piece, add_to_slot

HOSTILE = Q(night__result__hook__regex="^(Has an enemy|Owes a duel)")


def register() -> None:
    piece = partial(Piece, game="machinations")
    add_to_slot("home-to-do", piece(20, "games/machinations/waiting.html"))
    add_to_slot("briefing", piece(50, "games/machinations/briefing.html", _hooks_and_wages))
    add_to_slot("briefing-enemies", piece(10, "games/machinations/grudges.html", _grudges))


def _hooks_and_wages(page: Context) -> dict[str, Any]:
    campaign = page["campaign"]
    return {
        "hooks": campaign.hooks.exclude(HOSTILE).select_related("night__character"),
        "unpaid": campaign.retainers.filter(owed__gt=0).select_related("hired_by"),
    }


def _grudges(page: Context) -> dict[str, Any]:
    hooks = page["campaign"].hooks.filter(HOSTILE).select_related("night__character")
    return {"grudges": [(hook.night.character, str(hook)) for hook in hooks]}
