"""Lays a Machinations sheet out for its templates."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django import template
from django.db.models import Q, QuerySet
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html

from campaign.characters.models import Character, Draft
from campaign.crews.models import Campaign, Member
from campaign.games.machinations.forms.workshop import BENCHES, bases_of
from campaign.games.machinations.models import Verdict
from campaign.games.machinations.selectors.ammunition import reloads_for
from campaign.games.machinations.selectors.content import content_of
from campaign.games.machinations.services import businesses, retainers, ships
from campaign.market.models import Item
from rules.catalogue import Catalogue, Entry
from rules.explained import Explained
from rules.machinations.character.companions import CompanionSheet
from rules.machinations.character.sheet import Sheet
from rules.machinations.content.conditions import CONDITIONS, Condition
from rules.machinations.content.glossary import explain
from rules.machinations.content.powers import Power
from rules.machinations.content.stats import Save, Stat, bonus
from rules.machinations.enemies.stat_block import Block
from rules.machinations.equipment.kit import Roll
from rules.machinations.rolls import powers
from rules.parsing import Json

register = template.Library()
register.filter(bonus)
register.filter(explain)
register.filter(ships.is_craft)
register.filter(reloads_for)

FORMATS: dict[Any, str] = {
    **{Stat.CLOSE_DEFENCE: "{}", Stat.CLOSE_ATTACK: "{:+}", Stat.INITIATIVE: "{:+}"},
    **{Stat.RANGED_DEFENCE: "{}", Stat.RANGED_ATTACK: "{:+}", Stat.SOCIAL_REACTION: "{:+}"},
    Stat.SPEED: "{} m",
}


class Figure(NamedTuple):
    label: str
    total: Explained
    shown: str
    about: str


def _figures(totals: Mapping[Stat, Explained] | Mapping[Save, Explained]) -> list[Figure]:
    return [
        Figure(target.label, total, FORMATS.get(target, "{}").format(total.value), explain(target))
        for target, total in totals.items()
    ]


def _armour(roll: Roll) -> Figure:
    return Figure("Armour", roll.bonus, str(roll), f"{roll.sources} {explain(Stat.ARMOUR)}")


@register.filter
def combat_figures(sheet: Sheet) -> list[Figure]:
    stats = {stat: sheet.stats[stat] for stat in (*FORMATS, Stat.HIT_POINTS)}
    return [*_figures(stats), _armour(sheet.armour)]


@register.filter
def builder_figures(sheet: Sheet) -> list[Figure]:
    points = (Stat.PSI_POINTS, Stat.POWER_POINTS, Stat.SKILL_POINTS)
    return [*combat_figures(sheet), *_figures({stat: sheet.stats[stat] for stat in points})]


@register.filter
def companion_figures(companion: CompanionSheet) -> list[Figure]:
    stats = {Stat.HIT_POINTS: companion.hit_points, Stat.SPEED: companion.speed}
    figures = _figures(stats | {**companion.defences})
    return [*figures, _armour(companion.armour), *_figures(companion.saves)]


@register.filter
def abilities_and_saves(sheet: Sheet) -> list[tuple[Save, Explained, Explained]]:
    return [(save, sheet.abilities[save.ability], total) for save, total in sheet.saves.items()]


@register.filter
def figures_for(power: Power, sheet: Sheet) -> list[str]:
    return powers.figures(sheet, power)


@register.filter
def first_sentence(text: str) -> str:
    return text.partition(". ")[0].rstrip(".") + "."


@register.simple_tag
def book_conditions() -> Catalogue[Condition]:
    return CONDITIONS


@register.simple_tag
def open_drafts(me: Member) -> list[Draft]:
    """One's own unfinished new character and, for a GM, those waiting to be accepted."""
    wanted = Q(member=me)
    if me.is_gm:
        wanted |= Q(submitted=True, member__in=me.campaign.members.present())
    drafts = Draft.objects.filter(wanted, character=None).prefetch_related("member")
    return [draft for draft in drafts if draft.build]


@register.filter
def has_a_bench(goods: Json) -> bool:
    kind = goods.get("kind", "")
    return kind in BENCHES and goods["base"] in {ware.key for ware in bases_of(kind)}


@register.simple_tag
def crafts_of(campaign: Campaign) -> QuerySet[Item]:
    return campaign.items.filter(goods__kind__in=ships.KINDS).select_related("holder")


@register.simple_tag
def holdings_of(character: Character) -> dict[str, Any]:
    found = {
        "businesses": businesses.of(character),
        "retainers": retainers.of(character.campaign, character),
    }
    return found if any(found.values()) else {}


@register.simple_tag
def waiting_nights(campaign: Campaign) -> int:
    return campaign.nights.filter(verdict=Verdict.WAITING).exclude(session__closed_at=None).count()


@register.simple_tag(takes_context=True)
def roll_link(context: Context, kind: str, key: object, label: str) -> str:
    """Something on a sheet that its player can tap to roll."""
    if not (context.get("can_act") and (character := context.get("character"))):
        return label
    args = [character.campaign_id, character.pk, f"{kind}:{key}"]
    url = reverse("machinations:sheet-roll", args=args)
    return format_html('<a class="rolls" href="{}">{}</a>', url, label)


@register.filter
def trait_picks(block: Block, campaign: Campaign) -> list[tuple[Entry, int]]:
    """Return an enemy's traits, each with its number of picks."""
    traits = content_of(campaign).traits
    return [(traits[key], picks) for key, picks in block.traits.items()]


@register.filter
def skill_ranks(block: Block, campaign: Campaign) -> list[tuple[Entry, int]]:
    """Return an enemy's skills, each with its rank."""
    skills = content_of(campaign).skills
    return [(skills[key], rank) for key, rank in block.skills.items()]


@register.filter
def as_block(stored: Json) -> Block:
    return Block.model_validate(stored)
