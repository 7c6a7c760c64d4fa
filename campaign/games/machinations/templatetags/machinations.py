"""Lays a Machinations sheet out for its templates."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django import template
from django.db.models import Q
from django.template import Context
from django.urls import reverse

from campaign.characters.models import Character, Draft
from campaign.core.paths import path_to
from campaign.crews.models import Campaign, Member
from campaign.games.machinations.forms.workshop import is_designable
from campaign.games.machinations.models import Verdict
from campaign.games.machinations.selectors.ammunition import reloads_for
from campaign.games.machinations.selectors.content import content_of, content_seen_by
from campaign.market.models import Item
from rules.catalogue import Catalogue, Entry
from rules.explained import Explained
from rules.machinations.character.companions import CompanionSheet
from rules.machinations.character.recovery import companion_prefix
from rules.machinations.character.sheet import HIT_POINTS, Sheet
from rules.machinations.content.conditions import Condition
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
register.filter(is_designable)
register.filter(reloads_for)

FORMATS: dict[Any, str] = {
    **{Stat.CLOSE_DEFENCE: "{}", Stat.CLOSE_ATTACK: "{:+}", Stat.INITIATIVE: "{:+}"},
    **{Stat.RANGED_DEFENCE: "{}", Stat.RANGED_ATTACK: "{:+}", Stat.SOCIAL_REACTION: "{:+}"},
    Stat.SPEED: "{} m",
}


class Figure(NamedTuple):
    """One tile on a sheet: its label, its total, that total as printed, and what it means."""

    label: str
    total: Explained
    shown: str
    about: str


def _figures(totals: Mapping[Stat, Explained] | Mapping[Save, Explained]) -> list[Figure]:
    """Return a tile for each statistic or save."""
    return [
        Figure(target.label, total, FORMATS.get(target, "{}").format(total.value), explain(target))
        for target, total in totals.items()
    ]


def _armour(roll: Roll) -> Figure:
    """Return the tile for armour, which is a roll."""
    return Figure("Armour", roll.bonus, str(roll), f"{roll.sources} {explain(Stat.ARMOUR)}")


@register.filter
def combat_figures(sheet: Sheet) -> list[Figure]:
    """Return the tiles for defences, attacks, speed, hit points and armour."""
    stats = {stat: sheet.stats[stat] for stat in (*FORMATS, Stat.HIT_POINTS)}
    return [*_figures(stats), _armour(sheet.armour)]


@register.filter
def builder_figures(sheet: Sheet) -> list[Figure]:
    """Return the combat tiles, and those for the points that the builder spends."""
    points = (Stat.PSI_POINTS, Stat.POWER_POINTS, Stat.SKILL_POINTS)
    return [*combat_figures(sheet), *_figures({stat: sheet.stats[stat] for stat in points})]


@register.filter
def companion_figures(companion: CompanionSheet) -> list[Figure]:
    """Return the tiles of a companion."""
    stats = {Stat.HIT_POINTS: companion.hit_points, Stat.SPEED: companion.speed}
    figures = _figures(stats | {**companion.defences})
    return [*figures, _armour(companion.armour), *_figures(companion.saves)]


@register.filter
def wounds_of(character: Character | None, companion: CompanionSheet) -> int:
    """Return the hit points that a character's companion has lost: none on a build alone."""
    spent = character.spent if character else {}
    return int(spent.get(companion_prefix(companion.key) + HIT_POINTS, 0))


@register.filter
def beast_wounds(item: Item) -> int:
    """Return the hit points that a bought beast has lost, or a stack of them in all."""
    return sum(count for key, count in item.wear.items() if key.endswith(f":{HIT_POINTS}"))


@register.filter
def abilities_and_saves(sheet: Sheet) -> list[tuple[Save, Explained, Explained]]:
    """Return each save with its ability's score and its own total."""
    return [(save, sheet.abilities[save.ability], total) for save, total in sheet.saves.items()]


@register.filter
def figures_for(power: Power, sheet: Sheet) -> list[str]:
    """Return a power's numbers at this character's level, in short phrases."""
    return powers.figures(sheet, power)


@register.filter
def first_sentence(text: str) -> str:
    return text.partition(". ")[0].rstrip(".") + "."


@register.simple_tag
def conditions_for(member: Member) -> Catalogue[Condition]:
    return content_seen_by(member).conditions


@register.simple_tag
def open_drafts(me: Member) -> list[Draft]:
    """Return one's own unfinished new character and, for a GM, any to be accepted."""
    wanted = Q(member=me)
    if me.is_gm:
        wanted |= Q(submitted=True, member__in=me.campaign.members.present())
    drafts = Draft.objects.filter(wanted, character=None).prefetch_related("member")
    return [draft for draft in drafts if draft.build]


@register.simple_tag
def waiting_results(campaign: Campaign) -> int:
    """Return how many carousing results wait for the GM's verdict."""
    return (
        campaign.carousing_results.filter(verdict=Verdict.WAITING)
        .exclude(session__closed_at=None)
        .count()
    )


@register.simple_tag(takes_context=True)
def roll_url(context: Context, kind: str, key: object, is_rolled: bool = True) -> str:
    """Return the address that rolls something on a sheet, or "" if the visitor cannot roll it."""
    character = context.get("character")
    if not (is_rolled and character and context.get("can_act")):
        return ""
    return path_to("machinations:sheet-roll", character.campaign_id, character.pk, f"{kind}:{key}")


@register.simple_tag(takes_context=True)
def healing_url(context: Context, power: Power) -> str:
    """Return the page on which a sheet's character chooses whom to heal with a power."""
    character = context["character"]
    args = [character.campaign_id, f"power-{character.pk}"]
    return f"{reverse('machinations:move-between-fights', args=args)}?power={power.key}"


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
def known_powers(block: Block, campaign: Campaign) -> list[Power]:
    """Return an enemy's psi powers."""
    return content_of(campaign).powers.among(block.powers)


@register.filter
def as_block(stored: Json) -> Block:
    """Return a combatant's stored statistics as a stat block."""
    return Block.model_validate(stored)
