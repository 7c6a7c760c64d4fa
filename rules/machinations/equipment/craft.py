"""The sheet of a ship or a vehicle (M35-M37)."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from math import ceil

from rules.catalogue import Entry
from rules.explained import Explained
from rules.machinations.content.stats import Save
from rules.machinations.content.tally import worn_down
from rules.machinations.equipment.craft_criticals import CRITICALS, WEAPON_DESTROYED
from rules.machinations.equipment.experimental_tech import boosted_ware, boosts
from rules.machinations.equipment.figures import SAVE_FIGURES, Figure
from rules.machinations.equipment.finished_items import (
    describe_damage_types,
    describe_homebrew_effects,
    describe_options,
    name_of,
    reminders_of,
    types_of,
)
from rules.machinations.equipment.goods import Goods
from rules.machinations.equipment.hulls import BASE_SAVE, SPEEDS, Hull
from rules.machinations.equipment.kit import Roll, Strike
from rules.machinations.equipment.options import CRAFT_SAVES
from rules.machinations.equipment.weapons_and_armour import Weapon
from rules.wording import with_count

PLATING = (0, 4, 6, 8, 10, 12)
QUARTERS = ("None", "Basic", "Regular", "Comfortable", "Luxury")
DESTROYED = -10
PILOTING_SKILLS = {"ground": "drive", "aquatic": "sail", "aerial": "pilot-starship"}


class CraftSheet:
    """A ship's or a vehicle's totals.

    `wear` holds its damage, its boosts and its lasting criticals.
    """

    def __init__(self, goods: Goods, wear: Mapping[str, int] = {}) -> None:
        hull = goods.ware
        assert isinstance(hull, Hull)
        self.goods = goods
        self.hull = hull
        self.is_ship = goods.kind == "ship"
        self.wear: Counter[str] = Counter(wear)
        self.shields = {
            kind: 0 if self.wear["shields-down"] else goods.picks(f"shields-{kind}")
            for kind in ("deflector", "absorption")
        }
        picks = goods.picks
        altered = goods.alterations
        # Places on their scales, which an illegal design can run off.
        self.plating = (1 if self.is_ship else 0) + picks("armour-plating") - picks("foil-hull")
        self.plating += goods.altered_by(Figure.ARMOUR_DIE)
        self.speed_step = Explained.of(
            (f"{hull.name}: {hull.speed}", SPEEDS.index(hull.speed)),
            ("Faster", picks("faster")),
            ("Slower", -picks("slower")),
            *altered(Figure.SPEED),
        )
        slowed = len(SPEEDS) if self.wear["engine-destroyed"] else self.wear["engine-damaged"]
        self.speed_step = self.speed_step.plus(
            ("Engine damage", -min(slowed, max(0, self.speed_step.value)))
        )
        self.quarters_step = (1 if hull.scale > 2 else 0) + picks("quarters")
        self.crew = Explained.of(
            (hull.name, hull.crew),
            ("Manual Control", picks("manual-control")),
            ("Automatic Systems", -picks("automatic-systems")),
            *altered(Figure.CREW),
        )
        self.attack = Explained.of(("Targeting computer", hull.attack), *altered(Figure.TO_HIT))
        self.defence = Explained.of(
            ("Base", 12), ("Scale", -hull.scale), ("Deflector shields", self.shields["deflector"])
        ).plus(*altered(Figure.DEFENCE), boosts(wear, "defence"))
        self.hit_dice = hull.hit_dice
        self.hit_points = Explained.of(
            (f"{hull.hit_dice} Hit Dice at 4.5, rounded up", ceil(4.5 * hull.hit_dice))
        )
        for source, dice in (("Solid", picks("solid")), *altered(Figure.HIT_DICE)):
            self.hit_dice += dice
            self.hit_points = self.hit_points.brought_to(ceil(4.5 * self.hit_dice), source)
        self.hit_points = self.hit_points.plus(*altered(Figure.HIT_POINTS))
        source, tenths = boosts(wear, "hit-points")
        self.hit_points = self.hit_points.plus((source, self.hit_points.value * tenths // 10))

    @property
    def modes(self) -> list[str]:
        """A vehicle's ways of getting about."""
        return [self.goods.locomotion or "ground", *self.goods.choices.get("travel-mode", [])]

    @property
    def piloting_skills(self) -> list[str]:
        """The skills that steer it, its usual one first."""
        return [
            PILOTING_SKILLS[mode]
            for mode in dict.fromkeys(["aerial"] if self.is_ship else self.modes)
        ]

    @property
    def speed(self) -> str:
        return SPEEDS[self.speed_step.value]

    @property
    def armour(self) -> Roll:
        """Its armour die, after plating, boosts and criticals."""
        plating = min(self.plating + boosts(self.wear, "armour")[1], len(PLATING) - 1)
        sides = worn_down(PLATING[plating], self.wear["plating-compromised"])
        flat = Explained().plus(*self.goods.alterations(Figure.ARMOUR))
        if sides == 1:
            return Roll((), flat.plus(("What is left of the hull", 1)))
        return Roll((("the hull", sides),) if sides else (), flat)

    @property
    def armour_note(self) -> str:
        """How its armour die comes about, in a sentence."""
        start = "A ship starts at d4" if self.is_ship else "A vehicle starts with none"
        changes = [f"{e.name} ×{n}" for e, n in self.goods.picked if e.family == "hull"]
        changes += [f"{name} {n:+}" for name, n in self.goods.alterations(Figure.ARMOUR_DIE)]
        source, steps = boosts(self.wear, "armour")
        if steps:
            changes.append(f"{source} ×{steps}")
        return f"{', then '.join([start, *changes])}."

    @property
    def save_points(self) -> dict[Save, int]:
        """What its builder added to each save, or else what the hull usually has (M58)."""
        if chosen := self.goods.save_points:
            return {save: chosen.get(save, 0) for save in CRAFT_SAVES}
        usual = zip(CRAFT_SAVES, self.hull.saves, strict=True)
        return {save: total - BASE_SAVE for save, total in usual}

    @cached_property
    def saves(self) -> dict[Save, Explained]:
        """Its three saves.

        Picks of Improved Save that name no save go to the last that was named.
        """
        named = self.goods.choices.get("improved-save") or [Save.TOUGHNESS]
        picks = self.goods.picks("improved-save")
        raised = Counter([*named, *[named[-1]] * picks][:picks])
        return {
            save: Explained.of(
                ("Base", BASE_SAVE),
                ("Save points", points),
                ("Improved Save", raised[save]),
                *self.goods.alterations(SAVE_FIGURES[save]),
                boosts(self.wear, save),
                *((each.name, -self.wear[each.key]) for each in CRITICALS if each.weakens is save),
            )
            for save, points in self.save_points.items()
        }

    @property
    def tons(self) -> int:
        """The cargo that it can carry."""
        picks = self.goods.picks("cargo-storage")
        hold = (self.hull.scale + picks - 1) * (50_000 if self.is_ship else 1) if picks else 0
        return max(0, hold + self.goods.altered_by(Figure.TONS))

    @property
    def absorbs(self) -> int:
        """The damage that its shields soak up in a fight."""
        own = 0 if self.wear["shields-down"] else self.goods.altered_by(Figure.ABSORBS)
        return max(0, 10 * self.shields["absorption"] + own)

    @property
    def reminders(self) -> list[str]:
        """What its hull and its homebrew customisations leave to the table."""
        return [*map(str, self.hull.effects), *describe_homebrew_effects(self.goods)]

    @property
    def strikes(self) -> list[Strike]:
        """The attacks of those of its weapons that have not been destroyed."""
        found = []
        for at, goods in enumerate(self.goods.weapons):
            if self.wear[f"{WEAPON_DESTROYED}:{at}"]:
                continue
            weapon = boosted_ware(goods, self.wear, at + 1)
            assert isinstance(weapon, Weapon)
            name = name_of(goods)
            scale = goods.scale or self.hull.scale
            note = ", ".join(
                [
                    f"Scale {scale}",
                    describe_damage_types(goods),
                    *weapon.handling,
                    *describe_options(goods),
                    *reminders_of(goods),
                ]
            )
            attack = self.attack.plus(
                (name, weapon.accuracy), boosts(self.wear, f"accuracy:{at + 1}")
            )
            damage_roll = Roll(((name, weapon.sides),), Explained().plus((name, weapon.bonus)))
            found.append(
                Strike(
                    name,
                    attack,
                    damage_roll,
                    note,
                    ranged=True,
                    goods=goods,
                    types=types_of(goods),
                    scale=scale,
                    mount=at + 1,
                )
            )
        return found

    @property
    def criticals(self) -> dict[str, Entry]:
        """The criticals that have yet to be put right, by their key in `wear`."""
        found = {}
        for key, count in (+self.wear).items():
            kind, _, gun = key.partition(":")
            if critical := CRITICALS.get(kind):
                name = critical.name
                if gun and int(gun) < len(self.goods.weapons):
                    name += f": {name_of(self.goods.weapons[int(gun)])}"
                found[key] = Entry(key, with_count(name, count), critical.summary)
        return found

    @property
    def particulars(self) -> list[str]:
        """Its quarters or ways of travel, passengers, cargo, shields and reminders, in brief."""
        modes = self.modes
        said = [
            f"Quarters: {QUARTERS[self.quarters_step]}" if self.is_ship else "/".join(modes).title()
        ]
        if self.hull.passengers:
            said.append(f"{self.hull.passengers} passengers")
        if self.tons:
            said.append(f"{self.tons:,} tons of cargo")
        if self.absorbs:
            said.append(f"Shields absorb {self.absorbs}")
        return said + self.reminders

    @property
    def features(self) -> list[str]:
        """All its figures, in short phrases for the shop."""
        return [
            f"Scale {self.hull.scale}",
            f"{self.hit_points.value} HP",
            f"Armour {self.armour}",
            f"Defence {self.defence.value}",
            self.speed,
            f"Crew {self.crew.value}",
            *(f"{save.label} {total.value}" for save, total in self.saves.items()),
            *self.particulars,
        ]
