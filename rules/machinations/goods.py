"""What the shop sells, and for how much."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil

from rules.catalogue import Catalogue
from rules.errors import Fault, Invalid, refuse
from rules.explained import Explained
from rules.game import Quote
from rules.machinations.armoury import (
    ARMOUR,
    CLOSE_WEAPONS,
    FORCEFIELDS,
    RANGED_WEAPONS,
    Armour,
    Forcefield,
    RangedWeapon,
    Weapon,
)
from rules.machinations.gear import GEAR, QUALITIES, Gear, Ware
from rules.parsing import Document, Json, Key, Money

KINDS: Mapping[str, Catalogue[Ware]] = {
    "ranged-weapon": RANGED_WEAPONS,
    "close-weapon": CLOSE_WEAPONS,
    "armour": ARMOUR,
    "forcefield": FORCEFIELDS,
    "gear": GEAR,
}
STANDARD = "standard"


class Goods(Document):
    kind: Key
    base: Key
    quality: Key = STANDARD
    damage_type: Key = ""
    parcel_value: Money = 0
    """What a courier is to carry."""

    def as_json(self) -> Json:
        return self.model_dump(mode="json", exclude_defaults=True)

    @property
    def ware(self) -> Ware:
        if self.kind not in KINDS:
            kinds = ", ".join(KINDS)
            raise Invalid(Fault("kind", f"The shop sells {kinds}, but not “{self.kind}”."))
        if self.base not in KINDS[self.kind]:
            raise Invalid(Fault("base", f"The shop has no {self.kind} called “{self.base}”."))
        return KINDS[self.kind][self.base]


def damage_types(ware: Ware) -> tuple[str, ...]:
    """The types that come free with a weapon. The first is the default."""
    if isinstance(ware, RangedWeapon):
        return ("energy", "impact", "penetrating")
    return ("impact", "slashing", "penetrating") if isinstance(ware, Weapon) else ()


def courier_rate(ware: Ware) -> Fraction | None:
    return ware.rate if isinstance(ware, Gear) else None


def quote(goods: Goods) -> Quote:
    ware = goods.ware
    refuse(_faults(goods, ware))
    name, price = ware.name, Explained.of((ware.name, ware.price))
    if rate := courier_rate(ware):
        price = Explained.of((f"{float(rate):.0%} of the parcel", ceil(goods.parcel_value * rate)))
    if goods.quality != STANDARD:
        quality = QUALITIES[goods.quality]
        name = f"{name} ({quality.name.lower()})"
        price = price.brought_to(
            ceil(price.value * quality.factor), f"{quality.name} ×{float(quality.factor):g}"
        )
    facts = ware.features
    if types := damage_types(ware):
        facts.append((goods.damage_type or types[0]).capitalize())
    return Quote(
        goods=goods.as_json(),
        name=name,
        price=price,
        summary=ware.summary,
        facts=facts,
        equippable=not isinstance(ware, Gear),
        slot=_slot(ware),
        final=isinstance(ware, Gear) and ware.service,
    )


def _slot(ware: Ware) -> str:
    """M22: one suit, one Ultralight layer and one forcefield."""
    if isinstance(ware, Armour):
        return "layer" if ware.sides == 1 else "suit"
    return "forcefield" if isinstance(ware, Forcefield) else ""


def _faults(goods: Goods, ware: Ware) -> list[Fault]:
    faults = []
    if goods.quality not in QUALITIES:
        known = ", ".join(quality.key for quality in QUALITIES)
        faults.append(Fault("quality", f"Quality is one of {known}."))
    elif goods.quality != STANDARD and not isinstance(ware, Gear):
        faults.append(Fault("quality", "Only general gear comes in qualities (M30)."))
    if goods.damage_type not in ("", *damage_types(ware)):
        free = ", ".join(damage_types(ware)) or "no"
        faults.append(Fault("damage_type", f"{ware.name} comes with {free} damage."))
    if courier_rate(ware) and not goods.parcel_value:
        faults.append(Fault("parcel_value", "A courier charges by what the parcel is worth."))
    if goods.parcel_value and not courier_rate(ware):
        faults.append(Fault("parcel_value", "Only a courier needs a parcel's value."))
    return faults
