"""What a weapon or armor would change for a character, and which wares are worth their XP."""

from functools import cached_property

from rules.game import Game, Situation
from rules.homebrew.plain_effects import Adjust
from rules.mother.ammunition import REFILL, Ammunition
from rules.mother.attack_rolls import UNARMED, Attack, AttackOption
from rules.mother.catalogues import Ware
from rules.mother.game import Mother
from rules.mother.kit import CarriedItem
from rules.mother.sheet import Sheet
from rules.mother.weapons_and_equipment import (
    BASIC,
    PHYSICAL,
    PIERCING,
    VARIABLE,
    Armor,
    Equipment,
    Mode,
    Weapon,
)
from rules.parsing import Json
from rules.shopping import advice
from rules.shopping.advice import (
    SPARE_RELOADS,
    Advice,
    Change,
    Comparison,
    ForSale,
    Need,
    differing,
    number_change,
)

# Weapons are compared by a shot at a target of this size, at this distance in feet.
AREA = 6
DISTANCE = 10
LEAST_GAIN = 1.25
"""How many times the damage of the best weapon carried another must do, to be an upgrade."""
PIERCES = {BASIC: "no", VARIABLE: "optional", PIERCING: "yes"}


class Adviser(advice.Adviser[Sheet]):
    """Judges weapons by average damage, and equipment by the abilities that it would help."""

    def __init__(self, game: Game, build: Json, situation: Situation) -> None:
        super().__init__(game, build, situation)
        # A campaign may have hundreds of wares, and most of them are alike in these two ways.
        self._hits: dict[tuple[object, ...], float] = {}
        self._fits: dict[tuple[type, int], bool] = {}

    def _entry(self, ware: ForSale) -> Ware:
        return self.sheet.content.shelves[ware.goods["kind"]][ware.goods["base"]]

    @cached_property
    def _kept(self) -> dict[str, Advice | None]:
        """The advice given so far to this character, until its sheet or the rules change."""
        assert isinstance(self.game, Mother)
        return self.game.kept_advice(repr((self.build, self.situation)))

    def advise(self, ware: ForSale) -> Advice | None:
        is_the_games = ware.key == f"{ware.goods.get('kind')}/{ware.goods.get('base')}"
        if ware.modifiers or not is_the_games:  # A plain ware can change without the rules.
            return super().advise(ware)
        if ware.key not in self._kept:
            self._kept[ware.key] = super().advise(ware)
        return self._kept[ware.key]

    def can_take(self, ware: ForSale, quantity: int = 1) -> bool:
        """Say whether it fits, which is worked out once for each kind and size of ware."""
        entry = self._entry(ware) if ware.goods else None
        if not entry or isinstance(entry, Ammunition):
            return super().can_take(ware, quantity)
        if (alike := (type(entry), entry.slots * quantity)) not in self._fits:
            self._fits[alike] = super().can_take(ware, quantity)
        return self._fits[alike]

    def _with_effects(self, ware: ForSale) -> ForSale:
        """Return the ware with its entry's own effects among its modifiers."""
        effects = getattr(self._entry(ware), "effects", ()) if ware.goods else ()
        own = [(each.target, each.amount) for each in effects if isinstance(each, Adjust)]
        return ware._replace(modifiers=[*ware.modifiers, *own]) if own else ware

    def effects(self, ware: ForSale) -> list[Change]:
        return super().effects(self._with_effects(ware))

    def compare_goods(self, ware: ForSale) -> Comparison | None:
        match self._entry(ware):
            case Weapon(damage=damage) as weapon if damage:
                changes = _weapon_changes(self._best_attack, self._attack_with(weapon))
                return Comparison(self._best_attack.arm.name, changes)
            case Armor() as armor:
                worn = self.sheet.kit.armor
                return Comparison(worn.held.name if worn else "", _armor_changes(worn, armor))
        return None

    def advise_goods(self, ware: ForSale) -> Advice | None:
        match self._entry(ware):
            case Ammunition(key=key):
                return self._advise_ammunition(key)
            case Weapon(damage=damage) as weapon if damage:
                return self._advise_weapon(weapon)
            case Armor() if self._has_armor:
                return None
            case Armor() as armor:
                # Most enemies claw and bite. Between equals, the lighter armor wins.
                worth = armor.chance * (2 if armor.against == PHYSICAL else 1) - armor.penalty
                return Advice(Need.UPGRADE, "You have no armor.", "armor", worth / 12)
            case Equipment() as equipment:
                advice = self._advise_equipment(equipment)
                if advice or not equipment.effects or equipment.endurance:
                    return advice
                return self.advise_effects(self._with_effects(ware))
        return None

    def _attack_with(self, weapon: Weapon, name: str = "") -> Attack:
        """Return the weapon's most damaging kind of shot, in this character's hands."""
        mode = Mode("", weapon.damage, weapon.range)
        arm = AttackOption(weapon.key, name or weapon.name, mode, weapon)
        distance = min(DISTANCE, weapon.range)
        accuracy = self.sheet.abilities["accuracy"]
        shots = [Attack(self.sheet, arm, AREA, distance, accuracy, shot) for shot in weapon.shots]
        return max(shots, key=_damage_dealt)

    @cached_property
    def _best_attack(self) -> Attack:
        """The most damaging attack with a weapon that is carried, or else with bare hands."""
        armed = [
            self._attack_with(each.ware, each.held.name)
            for each in self.sheet.kit.things
            if isinstance(each.ware, Weapon) and each.ware.damage
        ]
        bare = Attack(self.sheet, UNARMED, AREA, 0, self.sheet.abilities["physique"])
        return max(armed, key=_damage_dealt, default=bare)

    @cached_property
    def _damage_to_beat(self) -> float:
        return _damage_dealt(self._best_attack)

    @cached_property
    def _working(self) -> set[str]:
        """The keys of the things that are carried and are not broken."""
        return {each.key for each in self.sheet.kit.things if not each.is_broken}

    @cached_property
    def _has_armor(self) -> bool:
        return any(isinstance(e, Armor) for e in self.sheet.content.equipment.among(self._working))

    @cached_property
    def _best_abilities(self) -> list[str]:
        """The keys of the abilities in which the character has most points."""
        points = {key: total.value for key, total in self.sheet.abilities.items()}
        return [key for key in points if points[key] == max(points.values())]

    def _damage_with(self, weapon: Weapon) -> float:
        """Return the average damage of a weapon's best shot, counting its misses."""
        if weapon.rule == "shotgun":
            return _damage_dealt(self._attack_with(weapon))
        handling = weapon.size, weapon.shots, min(DISTANCE, weapon.range), bool(weapon.capacity)
        alike = *handling, weapon.key == "combistick"  # It alone cannot jam.
        if alike not in self._hits:
            attack = self._attack_with(weapon)
            self._hits[alike] = float(attack.odds) * attack.rounds
        return self._hits[alike] * _average(weapon.damage)

    def _advise_weapon(self, weapon: Weapon) -> Advice | None:
        old = self._best_attack
        dealt = self._damage_with(weapon)
        if not old.arm.weapon:
            return Advice(Need.UPGRADE, "You have no weapon.", "weapon", 2 + dealt)
        if dealt <= LEAST_GAIN * self._damage_to_beat:
            return None
        reason = f"Does more damage than your {old.arm.name}."
        return Advice(Need.UPGRADE, reason, "weapon", dealt - self._damage_to_beat)

    def _advise_ammunition(self, key: str) -> Advice | None:
        """Advise spare magazines for a weapon, or a refill for a machine that has fired."""
        if key != REFILL.key and key not in self._working:
            return None
        kit = self.sheet.kit
        spare = sum(each.held.quantity for each in kit.spares(key))
        if key == REFILL.key:
            wanted = sum(1 for each in kit.machines if each.is_spent) - spare
            reason = "A turret or an Exo-Suit of yours has been fired."
        else:
            wanted = min(SPARE_RELOADS - spare, kit.room_for_magazines(key))
            gun = self.sheet.content.weapons[key]
            reason = f"You have {'only one' if spare else 'no'} spare for your {gun.name}."
        return Advice(Need.RELOAD, reason, f"reload/{key}", 1, wanted) if wanted > 0 else None

    def _advise_equipment(self, equipment: Equipment) -> Advice | None:
        """Advise the device that doubles the best ability, and a hacking device for the clever."""
        if equipment.key in self._working:
            return None
        best = self._best_abilities[0]
        if equipment.doubles == best and not equipment.endurance:
            return Advice(Need.USEFUL, f"Doubles {best.title()}, your best ability.", "booster", 2)
        if equipment.key == "hacking-device" and "intellect" in self._best_abilities:
            return Advice(Need.USEFUL, "Makes the most of your Intellect.", equipment.key)
        return None


def _average(dice: str) -> float:
    """Return the average of dice such as `2d6`."""
    count, _, sides = dice.partition("d")
    return int(count) * (int(sides or 1) + 1) / 2


def _average_damage(attack: Attack) -> float:
    """Return the average damage of a hit, with every round of its shot."""
    return attack.rounds * _average(attack.arm.mode.damage)


def _damage_dealt(attack: Attack) -> float:
    """Return an attack's average damage, counting its misses."""
    return float(attack.odds) * (_average_damage(attack) - attack.lost_to_distance)


def _weapon_changes(old: Attack, new: Attack) -> list[Change]:
    """Return how one attack differs from another."""

    def damage(attack: Attack) -> str:
        dice = attack.arm.mode.damage
        return f"{attack.rounds}×{dice}" if attack.rounds > 1 else dice

    def piercing(attack: Attack) -> str:
        return attack.arm.weapon.ammunition if attack.arm.weapon else BASIC

    order = list(PIERCES)
    pierces_more = order.index(piercing(new)) - order.index(piercing(old))
    before = round(100 * old.odds) if old.arm.weapon else None
    return differing(
        number_change(f"To hit ({new.distance} ft)", before, round(100 * new.odds), "{}%"),
        Change("Damage", damage(old), damage(new), _average_damage(new) - _average_damage(old)),
        number_change("Range", old.arm.mode.range, new.arm.mode.range, "{} ft"),
        Change("Piercing", PIERCES[piercing(old)], PIERCES[piercing(new)], pierces_more),
    )


def _armor_changes(worn: CarriedItem | None, new: Armor) -> list[Change]:
    """Return how often each type of damage would be halved, and the penalty to Physique rolls."""
    old = worn.ware if worn and isinstance(worn.ware, Armor) else None
    before = {old.against: old.chance} if old else {}
    after = {new.against: new.chance}
    return differing(
        *(
            number_change(f"Halves {kind}", before.get(kind, 0), after.get(kind, 0), "{}/12")
            for kind in after | before
        ),
        number_change("Physique rolls", -old.penalty if old else 0, -new.penalty),
    )
