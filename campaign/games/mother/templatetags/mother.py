"""What Mother's templates look up for themselves."""

from django import template
from django.template import Context
from django.urls import reverse

from campaign.characters.models import Character
from campaign.crews.models import Member
from campaign.games.mother.forms.rolls import USUAL_THRESHOLD
from campaign.games.mother.selectors.content import content_of
from campaign.games.mother.selectors.sheets import sheet_of, struggle_of
from campaign.market.models import Item
from rules.explained import Explained
from rules.goods import Held
from rules.mother.build import ENDURANCE
from rules.mother.kit import CarriedItem
from rules.mother.sheet import Sheet

register = template.Library()
register.filter(struggle_of)


@register.filter
def as_carried(item: Item) -> CarriedItem:
    """Return an item as the rules see it, with its rounds, uses and damage."""
    if item.holder:
        return sheet_of(item.holder).kit[item.pk]
    return CarriedItem(Held(item.name, item.goods, wear=item.wear), content_of(item.campaign))


@register.filter
def figures(sheet: Sheet) -> list[tuple[str, Explained, str]]:
    """Return the sheet's tiles: each one's label, its total, and that total as printed."""
    totals = sheet.totals
    rows = [
        ("Endurance", totals["max_endurance"], str(totals["max_endurance"].value)),
        ("Speed", totals["speed"], f"{totals['speed'].value} ft"),
        ("Actions", totals["actions"], str(totals["actions"].value)),
        (
            "Initiative",
            totals["initiative"],
            f"d{sheet.initiative_die}+{totals['initiative'].value}",
        ),
    ]
    for kind in ("weapon", "equipment"):
        slots = totals[f"{kind}_slots"]
        rows.append((f"{kind.title()} slots", slots, f"{sheet.kit.filled(kind)} of {slots.value}"))
    return rows


@register.simple_tag
def possible_helpers(me: Member, patient: Character) -> list[tuple[Character, str]]:
    """Return the visitor's characters who could tend this one now, each with a label."""
    gauge = patient.gauges[ENDURANCE]
    struggle = struggle_of(patient)
    if not patient.is_active or gauge.current == gauge.maximum or (struggle and struggle.is_lost):
        return []
    asset = "triage" if struggle else "first-aid"
    others = me.campaign.characters.active().controlled_by(me).exclude(pk=patient.pk).with_sheets()
    return [(each, f"{asset.title()} from {each}") for each in others if sheet_of(each).held[asset]]


@register.simple_tag
def usual_threshold() -> int:
    return USUAL_THRESHOLD


@register.simple_tag(takes_context=True)
def task_url(context: Context, ability: str) -> str:
    """Return the address that rolls an ability, or "" if the visitor cannot roll it now."""
    character = context.get("character")
    if not (character and context.get("can_act")) or struggle_of(character):
        return ""
    args = [character.campaign_id, character.pk]
    return reverse("mother:task", args=args, query={"ability": ability})
