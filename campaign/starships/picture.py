"""What a craft looks like, as a small value that fits in an address. `drawing` draws it."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple, Self

from django.urls import reverse

from campaign.pictures.faces import seed_from
from campaign.starships.colours import COLOURS, factory_colours
from rules.machinations.character.sheet import HIT_POINTS
from rules.machinations.equipment.craft import CraftSheet
from rules.machinations.equipment.craft_criticals import CRITICALS, WEAPON_DESTROYED
from rules.machinations.equipment.goods import MOST_WEAPONS, Goods
from rules.machinations.equipment.hulls import SHIPS, VEHICLES
from rules.machinations.equipment.options import LOCOMOTION, SHIP_OPTIONS, VEHICLE_OPTIONS
from rules.machinations.equipment.weapons_and_armour import RangedWeapon, Weapon
from rules.parsing import Json

MOST_SCORCHES = 5
DAMAGE = {each.key: 1 for each in CRITICALS if each.lasts and each.key != WEAPON_DESTROYED}
_ANY_CRAFT = DAMAGE | {"scorch": MOST_SCORCHES, "wreck": 1, "square": 1}
SHIP_MARKS = {each.key: each.most for each in SHIP_OPTIONS} | _ANY_CRAFT
VEHICLE_MARKS = (
    {each.key: each.most for each in VEHICLE_OPTIONS}
    | dict.fromkeys(LOCOMOTION, 5)
    | {"at-sea": 1, "in-the-air": 1}
    | _ANY_CRAFT
)
MARKS = {each.key: SHIP_MARKS for each in SHIPS} | {each.key: VEHICLE_MARKS for each in VEHICLES}
"""By hull: all that its picture can show besides guns, with the most that there can be of each."""

SETTINGS = {"aquatic": "at-sea", "aerial": "in-the-air"}
"""Where a vehicle is drawn, by its first way of travel, if that is not on the ground."""

GUN = r"\.(pistol|carbine|rifle|heavy|blade)_(4|6|8|10|12)_([1-8])(_lost)?"
MARK = r"\.([a-z-]{1,30})_([1-9][0-9]{0,2})"
CODE = re.compile(
    r"(?P<hull>[a-z-]+)\.(?P<paint>[a-z]+)\.(?P<trim>[a-z]+)\.(?P<serial>[0-9]{1,9})"
    rf"(?P<marks>(?:{MARK}){{0,60}})(?P<guns>(?:{GUN}){{0,{MOST_WEAPONS}}})"
)


class Gun(NamedTuple):
    """A mounted weapon, as it looks from outside."""

    shape: str
    sides: int
    """Of its damage die."""
    scale: int
    is_lost: bool = False

    @property
    def code(self) -> str:
        code = f"{self.shape}_{self.sides}_{self.scale}"
        return f"{code}_lost" if self.is_lost else code


@dataclass(frozen=True)
class ShipPicture:
    """A ship or a vehicle, seen from the side. It holds no text that anyone has typed."""

    hull: str
    """One of the book's. A campaign's own is drawn as the one that it `looks_like`."""
    paint: str
    trim: str
    serial: int
    """A number made from the whole design, and painted on the side as a row of signal flags."""
    marks: Mapping[str, int]
    """How much it has of each of its hull's `MARKS`."""
    guns: tuple[Gun, ...]

    @classmethod
    def of(
        cls,
        goods: Goods,
        wear: Mapping[str, int] = {},
        paint: str = "",
        trim: str = "",
        is_wreck: bool = False,
    ) -> Self:
        """Picture a design, even one that breaks the rules while it is being worked on."""
        sheet = CraftSheet(goods, wear)
        lost = sheet.wear[HIT_POINTS] / max(1, sheet.hit_points.value)
        marks = Counter(goods.options) + Counter({key: sheet.wear[key] for key in DAMAGE})
        marks.update(scorch=ceil(MOST_SCORCHES * lost), wreck=int(is_wreck))
        if not sheet.is_ship:
            marks.update([*sheet.modes, SETTINGS.get(sheet.modes[0], "")])
        hull = sheet.hull.looks_like
        most = MARKS[hull]
        guns = (
            Gun(
                _shape_of(each.ware),
                min(each.ware.sides, 12),
                each.scale or sheet.hull.scale,
                bool(sheet.wear[f"{WEAPON_DESTROYED}:{at}"]),
            )
            for at, each in enumerate(goods.weapons)
            if isinstance(each.ware, Weapon) and each.kind.endswith("-weapon")
        )
        usual_paint, usual_trim = factory_colours(hull, goods.options)
        return cls(
            hull,
            paint or usual_paint,
            trim or usual_trim,
            seed_from(json.dumps(_unnamed(goods.as_json()), sort_keys=True)),
            {key: min(count, most[key]) for key, count in (+marks).items() if key in most},
            tuple(guns),
        )

    @classmethod
    def from_code(cls, code: str) -> Self | None:
        """Return the picture that has exactly this code, if there is one."""
        if not (found := CODE.fullmatch(code)) or found["hull"] not in MARKS:
            return None
        picture = cls(
            found["hull"],
            found["paint"],
            found["trim"],
            int(found["serial"]),
            {key: int(count) for key, count in re.findall(MARK, found["marks"])},
            tuple(
                Gun(shape, int(sides), int(scale), bool(lost))
                for shape, sides, scale, lost in re.findall(GUN, found["guns"])
            ),
        )
        most = MARKS[picture.hull]
        is_known = {picture.paint, picture.trim} <= COLOURS.keys() and all(
            count <= most.get(key, 0) for key, count in picture.marks.items()
        )
        return picture if is_known and picture.code == code else None

    @property
    def code(self) -> str:
        """All of it as one string, such as `fighter-hopper.cream.crimson.7.faster_1.heavy_8_2`."""
        marks = [f"{key}_{count}" for key, count in sorted(self.marks.items())]
        guns = [each.code for each in self.guns]
        return ".".join([self.hull, self.paint, self.trim, str(self.serial), *marks, *guns])

    @property
    def url(self) -> str:
        return reverse("ship-picture", args=[self.code])

    @property
    def square(self) -> Self:
        """The same craft, turned to fill a square such as a face has."""
        return replace(self, marks={**self.marks, "square": 1})


def _shape_of(weapon: Weapon) -> str:
    """Return which drawing a weapon has. Only the book's guns can be carbines."""
    if not isinstance(weapon, RangedWeapon):
        return "blade"
    return weapon.expertise if weapon.is_homebrew else weapon.key.partition("-")[0]


def _unnamed(goods: Json) -> Json:
    """Return a design without its name or its weapons' names, which do not change its looks."""
    weapons = [_unnamed(each) for each in goods.get("weapons", [])]
    return goods | {"name": "", "weapons": weapons}
