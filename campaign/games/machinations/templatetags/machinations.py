"""Lays a Machinations sheet out for its templates."""

from typing import NamedTuple

from django import template
from django.db.models import Q

from campaign.crews.models import Member
from campaign.games.machinations.models import Draft
from rules.catalogue import Catalogue
from rules.explained import Explained
from rules.machinations.conditions import CONDITIONS, Condition
from rules.machinations.glossary import explain
from rules.machinations.powers import Power
from rules.machinations.sheet import Sheet
from rules.machinations.stats import Save, Stat, Target, bonus

register = template.Library()
register.filter(bonus)
register.filter(explain)

SIGNED = [
    *(Stat.CLOSE_ATTACK, Stat.RANGED_ATTACK, Stat.CLOSE_DAMAGE, Stat.RANGED_DAMAGE),
    *(Stat.INITIATIVE, Stat.SOCIAL_REACTION),
]


class Figure(NamedTuple):
    target: Target
    total: Explained
    shown: str


@register.filter
def combat_figures(sheet: Sheet) -> list[Figure]:
    plain = {Stat.CLOSE_DEFENCE: "{}", Stat.RANGED_DEFENCE: "{}"}
    formats = plain | dict.fromkeys(SIGNED, "{:+}") | {Stat.SPEED: "{} m"}
    return [
        Figure(stat, sheet.stats[stat], form.format(sheet.stats[stat].value))
        for stat, form in formats.items()
    ]


@register.filter
def abilities_and_saves(sheet: Sheet) -> list[tuple[Save, Explained, Explained]]:
    return [(save, sheet.abilities[save.ability], total) for save, total in sheet.saves.items()]


@register.filter
def figures_for(power: Power, sheet: Sheet) -> list[str]:
    """A power's numbers in this caster's hands."""
    figures = [power.figures(sheet.level)] if power.figures else []
    if power.save and (rank := sheet.rank("penetrating-insight")):
        figures.append(f"-{rank} to the save")
    if power.damage and (rank := sheet.rank("ravaging-intellect")):
        figures.append(f"+{rank} damage")
    if rank := sheet.rank("distant-mind"):
        figures.append(f"+{2 * rank} m to any range")
    return figures


@register.simple_tag
def book_conditions() -> Catalogue[Condition]:
    return CONDITIONS


@register.simple_tag
def open_drafts(me: Member) -> list[Draft]:
    """One's own unfinished new character and, for a GM, those waiting to be accepted."""
    drafts = Draft.objects.filter(member__in=me.campaign.members.present(), character=None)
    wanted = Q(member=me) | Q(submitted=True) if me.is_gm else Q(member=me)
    return [draft for draft in drafts.filter(wanted).select_related("member") if draft.build]
