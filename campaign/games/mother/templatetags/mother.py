"""What Mother's templates look up for themselves."""

from django import template

from campaign.characters.models import Character
from campaign.crews.models import Member
from campaign.games.mother.services.advances import sheet_of
from campaign.games.mother.services.wounds import struggle_of
from campaign.market.models import Item
from rules.explained import Explained
from rules.goods import Held
from rules.mother.build import ENDURANCE
from rules.mother.kit import CarriedItem
from rules.mother.sheet import Sheet

register = template.Library()
register.filter(struggle_of)


@register.filter
def thing(item: Item) -> CarriedItem:
    if item.holder:
        return sheet_of(item.holder).kit[item.pk]
    return CarriedItem(Held(item.name, item.goods, wear=item.wear))


@register.filter
def figures(sheet: Sheet) -> list[tuple[str, Explained, str]]:
    totals = sheet.totals
    return [
        ("Endurance", totals["max_endurance"], str(totals["max_endurance"].value)),
        ("Speed", totals["speed"], f"{totals['speed'].value} ft"),
        ("Actions", totals["actions"], str(totals["actions"].value)),
        (
            "Initiative",
            totals["initiative"],
            f"d{sheet.initiative_die}+{totals['initiative'].value}",
        ),
        *(
            (f"{kind.title()} slots", total, f"{sheet.kit.filled(kind)} of {total.value}")
            for kind in ("weapon", "equipment")
            for total in [totals[f"{kind}_slots"]]
        ),
    ]


@register.simple_tag
def carers(me: Member, patient: Character) -> list[tuple[Character, str]]:
    """The visitor's characters who could help this one just now, and with what."""
    gauge = patient.gauges[ENDURANCE]
    struggle = struggle_of(patient)
    if not patient.is_active or gauge.current == gauge.maximum or (struggle and struggle.is_lost):
        return []
    asset = "triage" if struggle else "first-aid"
    others = me.campaign.characters.active().controlled_by(me).exclude(pk=patient.pk).with_sheets()
    return [(each, f"{asset.title()} from {each}") for each in others if sheet_of(each).held[asset]]
