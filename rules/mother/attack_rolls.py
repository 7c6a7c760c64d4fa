"""The number to hit, and the damage of a hit (H8, H9, H10, H15)."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.dice import Roller, roll_total
from rules.errors import Fault, Invalid
from rules.explained import Explained
from rules.mother import rolls
from rules.mother.enemy import Enemy
from rules.mother.kit import CarriedItem
from rules.mother.sheet import Sheet
from rules.mother.weapons_and_equipment import (
    BURST,
    EXO_GUNS,
    PHYSICAL,
    PIERCING,
    ROUNDS,
    STANDARD,
    VARIABLE,
    Armor,
    Mode,
    Turret,
    Weapon,
)
from rules.parsing import AnyCase, Document, Json, Whole

SIZES = {"small": 2, "large": 5}
TURRET_VOLLEY = 6


class Aim(Document):
    """What the number to hit depends on. A bodily attack has no `size` and no `shot`."""

    area: Annotated[Whole, Field(ge=1, le=1000)]
    distance: Annotated[float, Field(ge=0, le=10_000)] = 0
    size: Annotated[Literal["small", "large", "none", ""] | None, AnyCase] = None
    shot: Annotated[
        Literal["standard", "burst", "automatic", "barrage", "none", ""] | None, AnyCase
    ] = None
    pinpoint: bool = False

    @property
    def to_hit(self) -> Explained:
        """The number that 2d12 and Accuracy must reach."""
        return Explained.of(
            (f"A target {self.area} ft across", max(0, 12 - self.area // 2)),
            (f"{self.distance:g} ft away", int(self.distance // 2)),
            (f"A {self.size} weapon", SIZES.get(self.size or "", 0)),
            (f"{self.shot} shot".capitalize(), ROUNDS.get(self.shot or "", 0)),
            ("Pinpoint", 12 if self.pinpoint else 0),
        )


class AttackOption(NamedTuple):
    """Something to attack with. With no `weapon`, it is bare hands."""

    key: str
    name: str
    mode: Mode
    weapon: Weapon | None = None
    thing: CarriedItem | None = None
    bodily: str = PHYSICAL

    @property
    def damage_type(self) -> str:
        return self.weapon.damage_type if self.weapon else self.bodily

    @property
    def rounds(self) -> int | None:
        """The rounds that are loaded, or None if it never runs out."""
        if self.thing and self.weapon and self.weapon.capacity:
            return self.thing.rounds(self.weapon.key)
        return None


UNARMED = AttackOption("unarmed", "Bare hands", Mode("", "1d2", 4))


def attack_options(sheet: Sheet) -> list[AttackOption]:
    """Return every way in which a character can attack with what is at hand, bare hands last."""
    found = []
    for thing in sheet.kit.at_hand:
        own = [thing.ware] if isinstance(thing.ware, Weapon) else []
        for gun in sheet.content.weapons.among(EXO_GUNS) if thing == sheet.kit.exo_suit else own:
            for at, mode in enumerate([Mode("", gun.damage, gun.range), *gun.modes]):
                name = ", ".join(filter(None, [thing.held.name if own else gun.name, mode.name]))
                found.append(
                    AttackOption(f"{thing.held.id}-{gun.key}-{at}", name, mode, gun, thing)
                )
    return [*found, UNARMED]


class AttackResult(NamedTuple):
    """What an attack came to: its story, the rounds spent, and any damage."""

    story: str
    rounds: int = 0
    damage: Explained | None = None
    is_hit: bool = False


@dataclass(frozen=True)
class Attack:
    """One attack at one target.

    Too long a range, a wrong shot or too few rounds raise `Invalid`.
    """

    sheet: Sheet
    arm: AttackOption
    area: int
    distance: int
    points: Explained
    shot: str = ""
    enemy: Enemy | None = None
    pinpoint: bool = False
    piercing: bool = False
    """An extra action was spent on it."""
    locked_on: bool = False
    first_strike: bool = False
    is_humanoid: bool = True
    """The attacker is a human, a predator or a synthetic."""

    def __post_init__(self) -> None:
        arm = self.arm
        weapon = self.arm.weapon
        if self.distance > arm.mode.range:
            raise Invalid(Fault("distance", f"{arm.name}: the range is {arm.mode.range} ft."))
        if weapon and self.shot not in weapon.shots:
            raise Invalid(Fault("shot", f"{arm.name}: the shot is {' or '.join(weapon.shots)}."))
        if arm.rounds is not None and arm.rounds < self.rounds:
            said = f"{arm.name}: that shot takes {self.rounds}, with {arm.rounds} loaded. Reload."
            raise Invalid(Fault("shot", said))

    @property
    def rounds(self) -> int:
        """The rounds that its shot fires."""
        return ROUNDS[self.shot] if self.arm.weapon else 1

    @property
    def to_hit(self) -> Explained:
        """The number that the roll must reach."""
        aim: Json = {"area": self.area, "distance": self.distance, "pinpoint": self.pinpoint}
        if weapon := self.arm.weapon:
            is_steady = self.shot == BURST and not weapon.capacity
            aim |= {"size": weapon.size, "shot": STANDARD if is_steady else self.shot}
        return Aim.model_validate(aim).to_hit

    @cached_property
    def attempt(self) -> rolls.Attempt:
        """The roll to hit, with the attacker's rerolls and liabilities."""
        plain = rolls.plan_attempt(self.sheet, "accuracy", self.to_hit.value, self.points.value)
        is_smart = bool(self.arm.weapon and self.arm.weapon.rule == "smartgun")
        return replace(plain, is_attack=True, locked_on=self.locked_on and is_smart)

    @property
    def can_jam(self) -> bool:
        """Whether Weapon Jammer applies to it."""
        weapon = self.arm.weapon
        return bool(self.sheet.held["weapon-jammer"] and weapon and weapon.key != "combistick")

    @property
    def odds(self) -> Fraction:
        """The chance of a hit, counting any jam."""
        return self.attempt.odds * (Fraction(9, 10) if self.can_jam else 1)

    @property
    def lost_to_distance(self) -> int:
        """The damage that a shotgun loses on the way. Other weapons lose none."""
        is_shotgun = self.arm.weapon and self.arm.weapon.rule == "shotgun"
        return max(0, self.distance - 4) // 2 if is_shotgun else 0

    def roll(self, roll: Roller) -> AttackResult:
        """Roll the whole attack outside the tracker: any jam, the hit, and the damage."""
        if self.can_jam and roll(10) == 1:
            return AttackResult("It jams, and no round is spent.")
        hit, story, _ = self.attempt.roll(roll)
        spent = 0 if self.arm.rounds is None else self.rounds
        if not (hit and self.arm.mode.damage):
            return AttackResult(f"{story} A {'hit' if hit else 'miss'}.", spent, is_hit=hit)
        damage = self.after_worn_armor(self.roll_past_natural_armor(roll), roll)
        parts = ", ".join(f"{label} {n:+}" for label, n in damage.parts).replace("+", "", 1)
        story += f" A hit, for {damage.value} damage ({parts})."
        return AttackResult(story, spent, damage, is_hit=True)

    def roll_damage(self, roll: Roller) -> Explained:
        """Roll the damage with the attacker's assets and liabilities, before any armor."""
        sheet = self.sheet
        dice = self.arm.mode.damage
        label = f"{self.rounds} × {dice}:" if self.rounds > 1 else f"{dice}:"
        damage = Explained.of((label, sum(roll_total(dice, roll) for _ in range(self.rounds))))
        if self.lost_to_distance:
            damage = damage.plus(("distance", -self.lost_to_distance)).at_least(1)
        if self.first_strike and sheet.held["strategist"]:
            damage = damage.brought_to(
                damage.value * (sheet.scale_of("strategist") + 1), "Strategist"
            )
        if sheet.held["critical-strike"] and roll(12) <= sheet.scale_of("critical-strike"):
            damage = damage.brought_to(damage.value * 2, "Critical Strike")
        if sheet.held["visually-impaired"] and roll(6) == 1:
            damage = damage.halved("Visually Impaired")
        if sheet.held["weak"] and roll(2) == 1:
            damage = damage.brought_to(max(1, damage.value - 1), "Weak")
        return damage

    def roll_past_natural_armor(self, roll: Roller) -> Explained:
        """Roll the damage, and return what passes natural Armor or a Scorpionid's shell."""
        damage = self.roll_damage(roll)
        weapon = self.arm.weapon
        if weapon:
            pierces = (PIERCING, VARIABLE) if self.piercing else (PIERCING,)
            return (
                damage if weapon.ammunition in pierces else after_natural_armor(damage, self.enemy)
            )
        if self.is_humanoid and self.enemy and self.enemy.key == "tanakan-scorpionid":
            return damage.halved("its shell")
        return damage

    def after_worn_armor(self, damage: Explained, roll: Roller) -> Explained:
        """Return the damage after the enemy's worn armor or its resistance.

        The tracker does not use this, because it has the enemy's own kit to go by.
        """
        if not (enemy := self.enemy):
            return damage
        kind = self.arm.damage_type
        worn = self.sheet.content.equipment.get(enemy.worn)
        if enemy.resists == kind or (isinstance(worn, Armor) and roll_armor(worn, kind, roll)):
            damage = damage.brought_to(max(1, damage.value // 2), worn.name if worn else "its hide")
        return damage


def after_natural_armor(damage: Explained, enemy: Enemy | None) -> Explained:
    """Return what a weapon that does not pierce deals: half, if the enemy has natural Armor."""
    is_armored = enemy and enemy.armored
    return damage.halved("its Armor") if is_armored else damage


def roll_armor(armor: Armor, kind: str, roll: Roller) -> bool:
    """Return whether worn armor halves this hit, rolling if the damage is of its type."""
    return armor.against == kind and roll(12) <= armor.chance


def damage_to_machine(thing: CarriedItem, amount: int, kind: str, roll: Roller) -> int:
    """Return the damage that a turret or an Exo-Suit takes. A heavy turret may halve it."""
    shrugs = thing.key == "heavy-auto-turret" and kind != PHYSICAL and roll(12) <= 5
    return max(1, amount // 2) if shrugs else amount


def _volley(thing: CarriedItem) -> tuple[int, int]:
    """Return the rounds in a turret's turn, six or as many as are left, and each one's chance."""
    if not (isinstance(thing.ware, Turret) and thing.is_active):
        raise Invalid("Only a working turret that has been set up can fire.")
    if not (rounds := min(TURRET_VOLLEY, thing.rounds(thing.key))):
        raise Invalid(f"{thing.held.name} is empty.")
    return rounds, thing.ware.chance


def volley_odds(thing: CarriedItem) -> Fraction:
    """Return the chance that at least one round of a turret's turn hits."""
    rounds, chance = _volley(thing)
    return 1 - Fraction(12 - chance, 12) ** rounds


def roll_volley(thing: CarriedItem, roll: Roller) -> AttackResult:
    """Roll a turret's turn."""
    rounds, chance = _volley(thing)
    hits = [roll(4) for _ in range(rounds) if roll(12) <= chance]
    story = f"{len(hits)} of {rounds} rounds hit, for {sum(hits)} physical damage."
    return AttackResult(story, rounds, Explained.of((f"{len(hits)}d4", sum(hits))), bool(hits))
