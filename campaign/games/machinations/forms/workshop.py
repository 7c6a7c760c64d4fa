"""The workshop's form, which serves armour, weapons, craft, beasts and inbuilt weapons."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from django.http import QueryDict

from campaign.crews.models import Member
from campaign.games.machinations.forms.picks import PickRow, typed_picks
from campaign.games.machinations.selectors.content import content_seen_by
from campaign.games.machinations.selectors.designs import designs_seen_by
from campaign.starships.models import CRAFT_KINDS
from rules.machinations.catalogues import Content
from rules.machinations.content.stats import Save
from rules.machinations.equipment.finished_items import name_of
from rules.machinations.equipment.gear import Ware
from rules.machinations.equipment.goods import MOST_WEAPONS, Goods, damage_types
from rules.machinations.equipment.options import CRAFT_SAVES, LOCOMOTION, DesignOption
from rules.parsing import Json


class WorkshopKind(NamedTuple):
    """A kind of thing that the workshop designs."""

    title: str
    pitch: str
    shelf: str
    """The shop's shelf whose emblem it shows."""


WORKSHOP_KINDS = {
    "ranged-weapon": WorkshopKind(
        "Ranged weapon", "From pocket laser to railgun.", "Ranged weapons"
    ),
    "close-weapon": WorkshopKind(
        "Close weapon", "Anything with a sharp or heavy end.", "Close weapons"
    ),
    "armour": WorkshopKind("Armour", "Add jets, muscle or a label.", "Armour"),
    "forcefield": WorkshopKind("Forcefield", "Turn shots aside, or soak them up.", "Forcefields"),
    "cybernetic": WorkshopKind("Inbuilt weapon", "Never be disarmed again.", "Cybernetics"),
    "beast": WorkshopKind("Beast", "Choose a size, then train it.", "Beasts"),
    "ship": WorkshopKind("Ship", "A hull, on easy terms.", "Ships"),
    "vehicle": WorkshopKind("Vehicle", "For getting about once you land.", "Vehicles"),
}
INBUILT_WEAPON = "inbuilt-weapon"
MOUNTS = {
    **dict.fromkeys(CRAFT_KINDS, ("Weapons", MOST_WEAPONS)),
    "armour": ("Built-in weapons", MOST_WEAPONS),
    "ranged-weapon": ("Melee attachment", 1),
    "cybernetic": ("The weapon", 1),
}
"""By kind of goods: the title over its fitted weapons, and how many it can have."""


def is_designable(goods: Json) -> bool:
    """Say whether the workshop can design goods like these."""
    kind = goods.get("kind", "")
    return kind in WORKSHOP_KINDS and (kind != "cybernetic" or goods["base"] == INBUILT_WEAPON)


def bases_of(kind: str, content: Content) -> list[Ware]:
    """Return the wares on offer that a design of this kind can start from."""
    shelf = content.wares.shelves[kind]
    return [each for each in shelf if is_designable({"kind": kind, "base": each.key})]


def kinds_on_offer(content: Content) -> dict[str, WorkshopKind]:
    """Return the kinds of thing that have a base to start from."""
    return {key: kind for key, kind in WORKSHOP_KINDS.items() if bases_of(key, content)}


def blank_goods(kind: str, content: Content) -> Json:
    """Return the plainest design of a kind."""
    goods: Json = {"kind": kind, "base": bases_of(kind, content)[0].key}
    return goods | {"hit_dice": 1} if kind == "beast" else goods


def read_goods(kind: str, data: QueryDict) -> Json:
    """Return the goods as they were typed. The rules judge them."""
    goods: Json = {name: data.get(name, "") for name in ("name", "damage_type", "locomotion")}
    options = typed_picks(data, "option")
    choices = {
        key: [each.strip() for each in re.split(r"[,;/]| and ", typed) if each.strip()]
        for key, typed in typed_picks(data, "choice").items()
        if key in options
    }
    weapons = []
    for at in range(MOST_WEAPONS):
        with suppress(ValueError, TypeError):
            scale = {"scale": data[f"scale.{at}"]} if data.get(f"scale.{at}") else {}
            weapons.append(json.loads(data.get(f"weapon.{at}", "")[:4000]) | scale)
    goods |= {"options": options, "choices": choices, "weapons": weapons}
    points = {save.value: data.get(f"save.{save}", "").strip() for save in CRAFT_SAVES}
    goods["save_points"] = {save: typed for save, typed in points.items() if typed}
    goods |= {"hit_dice": data.get("hit_dice"), "kind": kind, "base": data.get("base", "")}
    return {name: value for name, value in goods.items() if value}


class Mount(NamedTuple):
    """A place for a weapon: the encoded weapon that is in it, if any, and its Scale."""

    weapon: str
    scale: str


def _encoded(weapon: Json) -> str:
    """Return a weapon's goods, less its Scale, as the value of a select's option."""
    return json.dumps(
        {key: value for key, value in weapon.items() if key != "scale"}, sort_keys=True
    )


@dataclass
class WorkshopDesign:
    """What the workshop's page shows for the goods being designed."""

    member: Member
    goods: Json
    owned: Json = field(default_factory=dict)
    """The design that is being rebuilt. Its parts stay on the page even if they are unlisted."""

    @property
    def _content(self) -> Content:
        return content_seen_by(self.member)

    @cached_property
    def _options(self) -> list[DesignOption]:
        """The options to offer: those that are listed, and any that the item already has."""
        known = self._content.wares.options_for(self.kind)
        return known.offered_with(self.owned.get("options", ()))

    @property
    def kind(self) -> str:
        return str(self.goods["kind"])

    @property
    def is_craft(self) -> bool:
        return self.kind in CRAFT_KINDS

    @property
    def bases(self) -> list[Ware]:
        """What a design of this kind can start from, such as each hull."""
        if self.owned:
            return [self._content.wares.shelves[self.kind][self.owned["base"]]]
        return bases_of(self.kind, self._content)

    @property
    def damage_types(self) -> tuple[str, ...]:
        return damage_types(self.bases[0])

    @property
    def locomotion(self) -> tuple[str, ...]:
        """The ways of moving to choose from, for a vehicle."""
        return LOCOMOTION if self.kind == "vehicle" else ()

    @property
    def save_points(self) -> list[tuple[Save, object]]:
        """Each of a craft's saves, with the points that were typed for it."""
        typed = self.goods.get("save_points", {})
        saves = CRAFT_SAVES if self.kind in CRAFT_KINDS else ()
        return [(save, typed.get(save, "")) for save in saves]

    @property
    def rows(self) -> list[PickRow]:
        """The options that this kind of goods can have."""
        picks = self.goods.get("options", {})
        return [
            PickRow(
                f"option.{each.key}",
                each.name,
                each,
                picks.get(each.key, 0),
                most=each.most,
                group="Homebrew" if each.is_homebrew else "From the book",
            )
            for each in self._options
        ]

    @property
    def questions(self) -> list[tuple[Any, str]]:
        """The options that ask for more, each with what was typed for it."""
        chosen = self.goods.get("choices", {})
        asking = (each for each in self._options if each.asks)
        return [(each, ", ".join(chosen.get(each.key, []))) for each in asking]

    @property
    def mount_title(self) -> str:
        """The heading over the weapons that it can carry."""
        return MOUNTS.get(self.kind, ("", 0))[0]

    @property
    def has_many_mounts(self) -> bool:
        return MOUNTS.get(self.kind, ("", 0))[1] > 1

    @property
    def mounts(self) -> list[Mount]:
        """The places for weapons: those in use, and up to two empty ones."""
        used = [Mount(_encoded(w), str(w.get("scale", ""))) for w in self.goods.get("weapons", [])]
        return [*used, Mount("", ""), Mount("", "")][: MOUNTS.get(self.kind, ("", 0))[1]]

    @cached_property
    def fittable_weapons(self) -> dict[str, dict[str, str]]:
        """The weapons that can be fitted, as names by their encoded goods, in groups."""
        content = self._content
        plain = [(kind, content.wares.shelves[kind]) for kind in ("ranged-weapon", "close-weapon")]
        groups = {
            "This campaign's designs": [
                (each.name, each.goods) for each in designs_seen_by(self.member)
            ],
            "Off the rack": [
                (w.name, {"kind": k, "base": w.key}) for k, wares in plain for w in wares
            ],
            "Ready-made": [(each.name, each.goods.as_json()) for each in content.designs],
        }
        kinds = ["close-weapon"]
        if self.kind != "ranged-weapon":
            kinds.append("ranged-weapon")
        found = {
            title: {_encoded(goods): name for name, goods in wares if goods["kind"] in kinds}
            for title, wares in groups.items()
        }
        listed = {encoded for wares in found.values() for encoded in wares}
        found["Already fitted"] = {
            _encoded(each): self._name_of_fitted(each)
            for each in (*self.owned.get("weapons", []), *self.goods.get("weapons", []))
            if _encoded(each) not in listed
        }
        return {title: wares for title, wares in found.items() if wares}

    def _name_of_fitted(self, weapon: Json) -> str:
        """Return the name of a weapon that no list has. Only one that is owned is looked up."""
        if _encoded(weapon) in map(_encoded, self.owned.get("weapons", [])):
            return name_of(Goods.read(weapon, self._content.wares))
        return str(weapon.get("name") or "A weapon that is not on offer")
