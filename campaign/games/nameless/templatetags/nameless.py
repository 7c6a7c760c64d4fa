"""What the templates of The Game With No Name look up for themselves."""

from dataclasses import replace

from django import template
from django.db.models import QuerySet
from django.template import Context
from django.urls import reverse

from campaign.characters.models import Character, Status
from campaign.characters.selectors import xp_earned
from campaign.crews.models import Member
from campaign.games.nameless.models import PlayerRequest, Roll
from campaign.games.nameless.selectors.rolls import rolls_seen_by
from campaign.games.nameless.selectors.sheets import sheet_of
from rules.nameless.profile import Profile, Rating
from rules.nameless.sheet import Sheet
from rules.parsing import folded

register = template.Library()
register.filter(folded)


@register.filter
def regimen_savings(character: Character) -> tuple[str, int] | None:
    """Return what a character's Regimen keeps DP back for, and how many, if it has one."""
    sheet = sheet_of(character)
    if not sheet.has("regimen"):
        return None
    return Sheet(
        sheet.build, replace(sheet.situation, earned=xp_earned(character)), sheet.content
    ).regimen_savings


@register.filter
def waiting_requests(me: Member) -> QuerySet[PlayerRequest]:
    """Return the requests that the GM has yet to answer: for a player, their own."""
    waiting = me.campaign.player_requests.filter(character__status=Status.ACTIVE)
    return waiting if me.is_gm else waiting.filter(character__player=me)


@register.filter
def latest_checks(me: Member) -> QuerySet[Roll]:
    """Return the last few checks that can still be changed."""
    return rolls_seen_by(me).filter(era=me.campaign.era)[:5]


@register.filter
def rich_characters(me: Member) -> list[Character]:
    """Return those of the member's characters who are Rich."""
    characters = me.campaign.characters.active().controlled_by(me).with_sheets()
    return [each for each in characters if sheet_of(each).is_rich]


@register.simple_tag(takes_context=True)
def check_url(context: Context, profile: Profile, rating: Rating) -> str:
    """Return the address that checks a Rating, or "" if the visitor cannot check it."""
    character = context.get("character")
    if not (character and context.get("can_act")):
        return ""
    query = {"rating": rating.ref, "who": folded(profile.creature.name)}
    return reverse("nameless:check", args=[character.campaign_id, character.pk], query=query)


@register.filter
def emblem_kind(rating: Rating, profile: Profile) -> str:
    return "power" if rating.entry.key in profile.content.abilities else "skill"
