"""What the templates of The Game With No Name look up for themselves."""

from dataclasses import replace

from django import template
from django.db.models import QuerySet

from campaign.characters.models import Character, Status
from campaign.characters.selectors import earned
from campaign.crews.models import Member
from campaign.games.nameless.models import Petition, Roll
from campaign.games.nameless.services.growth import sheet_of
from campaign.games.nameless.services.rolls import seen_by
from rules.nameless.sheet import Sheet
from rules.parsing import folded

register = template.Library()
register.filter(folded)


@register.filter
def reserve(character: Character) -> tuple[str, int] | None:
    if not (sheet := sheet_of(character)).has("regimen"):
        return None
    return Sheet(
        sheet.build, replace(sheet.situation, earned=earned(character)), sheet.content
    ).reserve


@register.filter
def petitions(me: Member) -> QuerySet[Petition]:
    waiting = me.campaign.petitions.filter(character__status=Status.ACTIVE)
    return waiting if me.is_gm else waiting.filter(character__player=me)


@register.filter
def latest_checks(me: Member) -> QuerySet[Roll]:
    """Those that can still be changed."""
    return seen_by(me).filter(era=me.campaign.era)[:5]


@register.filter
def rich_characters(me: Member) -> list[Character]:
    characters = me.campaign.characters.active().controlled_by(me).with_sheets()
    return [each for each in characters if sheet_of(each).is_rich]
