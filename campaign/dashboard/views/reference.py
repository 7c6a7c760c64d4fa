"""The rules reference."""

from django.http import HttpResponse
from django.shortcuts import render

from campaign.core.emblems import GAMES
from campaign.core.pages import reference_context
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.players.request import Request
from rules.game import Game

KINDS = {
    "assets": ("trait", ""),
    "business-levels": ("ware", "business/"),
    "classes": ("class", ""),
    "conditions": ("condition", ""),
    "endowments": ("trait", ""),
    "enemies": ("enemy", ""),
    "hoses": ("trait", ""),
    "liabilities": ("trait", ""),
    "lifestyles": ("ware", "lifestyle/"),
    "other-purchases": ("trait", ""),
    "paranormal-abilities": ("power", ""),
    "powers": ("power", ""),
    "qualities": ("skill", ""),
    "retainers": ("ware", "retainer/"),
    "skills": ("skill", ""),
    "traits": ("trait", ""),
    "traps": ("enemy", ""),
    "vehicle-parts": ("trait", ""),
}
"""The kind of emblem of each catalogue that is not in the shop, and how its emblems' keys start."""


def _emblems(game: Game, table: str) -> dict[str, tuple[str, str]]:
    """Return the kind and key of the emblem of each entry in a catalogue that has one."""
    catalogue = game.catalogues[table]
    if table in KINDS:
        kind, prefix = KINDS[table]
        own = GAMES[game.key].get(kind, {})
        return {
            each.key: (kind, prefix + each.key) for each in catalogue if prefix + each.key in own
        }
    return {
        listing.entry.key: ("ware", listing.key)
        for listing in game.listings
        if catalogue.get(listing.entry.key) is listing.entry
    }


@member_view
def reference(request: Request, me: Member, table: str = "") -> HttpResponse:
    """Show one catalogue of the game's rules, or search them all."""
    game = me.campaign.rules
    context = reference_context(request, game.catalogues, table)
    context["tables"] = [] if context["query"] else game.tables.get(table, [])
    context["emblems"] = {
        each: _emblems(game, key) for key, each in game.catalogues.items() if table in ("", key)
    }
    return render(request, "dashboard/reference.html", context)
