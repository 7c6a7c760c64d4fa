"""What a weapon, a suit or a forcefield would change on a sheet, and how much that is worth."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rules.goods import Held
from rules.machinations.character.sheet import Sheet
from rules.machinations.content.stats import DEFENCES, Stat
from rules.machinations.equipment.finished_items import finished_ware
from rules.machinations.equipment.kit import Kit, Roll, Strike, skilled_ammo_save
from rules.machinations.equipment.wares import Wares
from rules.machinations.equipment.weapons_and_armour import RANGES, RangedWeapon, Weapon
from rules.shopping.advice import Change, differing, number_change

# Gear is ranked by how it would do in a fight with an ordinary enemy, who has these figures.
ENEMY_DEFENCE = 12
ENEMY_ATTACK = 3
ENEMY_DAMAGE = 8
ATTACKS_IN_A_FIGHT = 8
NOT_FOR_HARM = ("healing-gun", "time-rifle")


class Protection(NamedTuple):
    """What keeps a character from harm, or the part of that which one item gives."""

    armour: float = 0
    defence: float = 0
    """The average of Close and Ranged."""
    absorbs: int = 0

    @classmethod
    def of_sheet(cls, sheet: Sheet) -> "Protection":
        defence = sum(sheet.stats[each].value for each in DEFENCES) / 2
        return cls(average(sheet.armour), defence, _absorbs(sheet.kit))

    @classmethod
    def of_item(
        cls, held: Held, modifiers: Iterable[tuple[str, int]], wares: Wares
    ) -> "Protection":
        """Return what an item gives with these homebrew effects, without making a sheet."""
        own = _protection_of(json.dumps(held.goods), json.dumps(held.wear), wares)
        if not (added := dict(modifiers)):
            return own
        defence = sum(added.get(each, 0) for each in DEFENCES) / 2
        return cls(own.armour + added.get(Stat.ARMOUR, 0), own.defence + defence, own.absorbs)

    def swapping(self, old: "Protection", new: "Protection") -> "Protection":
        """Return this protection with one item in place of another."""
        return Protection(
            self.armour - old.armour + new.armour,
            self.defence - old.defence + new.defence,
            self.absorbs - old.absorbs + new.absorbs,
        )

    @property
    def damage_taken(self) -> float:
        """The average damage that gets through from one of an ordinary enemy's attacks."""
        dealt = _chance_to_hit(ENEMY_ATTACK, self.defence) * max(1, ENEMY_DAMAGE - self.armour)
        return dealt - self.absorbs / ATTACKS_IN_A_FIGHT


@lru_cache(maxsize=2048)  # The shop weighs every suit and field on each visit.
def _protection_of(goods: str, wear: str, wares: Wares) -> Protection:
    """Return what an item gives. Its goods and wear are JSON text, so that this can be cached."""
    kit = Kit([Held("", json.loads(goods), wear=json.loads(wear))], wares)
    defence = sum(kit.tally.total(each).value for each in DEFENCES) / 2
    return Protection(average(kit.armour(kit.tally)), defence, _absorbs(kit))


def average(roll: Roll) -> float:
    return sum((sides + 1) / 2 for _, sides in roll.dice) + roll.bonus.value


def strike_with(sheet: Sheet, weapon: Held) -> Strike:
    """Return the attack that a character would have with a weapon, without a new sheet."""
    return next(sheet.strikes_with(Kit([weapon], sheet.content.wares)))


def damage_dealt(strike: Strike) -> float:
    """Return an attack's average damage to an ordinary enemy, counting its misses."""
    if not strike.attack or strike.base in NOT_FOR_HARM:
        return 0
    return _chance_to_hit(strike.attack.value, ENEMY_DEFENCE) * max(0.5, average(strike.damage))


def bare_attack(sheet: Sheet, ranged: bool, expertise: str) -> tuple[int, int]:
    """Return what a character adds to hit and to damage with any weapon of one sort."""
    attack = sheet.stats[Stat.RANGED_ATTACK if ranged else Stat.CLOSE_ATTACK].value
    damage = sheet.stats[Stat.RANGED_DAMAGE if ranged else Stat.CLOSE_DAMAGE].value
    return attack + sheet.rank(f"weapon-expert:{expertise}"), damage


def damage_with(weapon: Weapon, to_hit: int, damage: int) -> float:
    """Return `damage_dealt` for a finished weapon and a `bare_attack`, without making a strike."""
    if weapon.key in NOT_FOR_HARM:
        return 0
    mean = (weapon.sides + 1) / 2 + weapon.bonus + damage
    return _chance_to_hit(to_hit + weapon.accuracy, ENEMY_DEFENCE) * max(0.5, mean)


def best_strike(sheet: Sheet, ranged: bool) -> Strike | None:
    """Return the character's most damaging attack, ranged or close, if it has one."""
    found = [each for each in sheet.strikes if each.ranged == ranged and damage_dealt(each)]
    return max(found, key=damage_dealt, default=None)


def weapon_changes(sheet: Sheet, old: Strike | None, new: Strike) -> list[Change]:
    """Return how one attack differs from another, or with no other, what it comes to."""
    assert new.attack
    to_hit = old.attack.value if old and old.attack else None
    gain = average(new.damage) - average(old.damage) if old else 0
    changes = [
        number_change("To hit", to_hit, new.attack.value, "{:+}"),
        Change("Damage", str(old.damage) if old else "", str(new.damage), gain),
    ]
    if gun := gun_of(new):
        was = gun_of(old) if old else None
        further = RANGES.index(gun.range) - RANGES.index(was.range) if was else 0
        saved = ammo_save(sheet, was) if was else None
        changes.append(Change("Range", was.range if was else "", gun.range, further))
        changes.append(number_change("Ammo Save", saved, ammo_save(sheet, gun)))
    return differing(*changes)


def sheet_changes(old: Sheet, new: Sheet) -> list[Change]:
    """Return every total that differs between two sheets of one character."""
    gain = average(new.armour) - average(old.armour)
    before = _totals(old)
    after = _totals(new)
    return differing(
        Change("Armour", str(old.armour), str(new.armour), gain),
        *(number_change(each, before.get(each, 0), after.get(each, 0)) for each in before | after),
    )


def gun_of(strike: Strike) -> RangedWeapon | None:
    """Return the gun behind an attack, with its options counted in, if there is one."""
    ware = finished_ware(strike.goods) if strike.goods else None
    return ware if isinstance(ware, RangedWeapon) else None


def ammo_save(sheet: Sheet, gun: RangedWeapon) -> int:
    """Return a gun's Ammo Save in this character's hands."""
    return skilled_ammo_save(gun, sheet.rank("short-controlled-bursts"))


def _totals(sheet: Sheet) -> dict[str, int]:
    """Return the totals that something worn could change, by their labels."""
    named = [*sheet.stats.items(), *sheet.saves.items(), *sheet.abilities.items()]
    return {
        "Absorbs": _absorbs(sheet.kit),
        **{key.label: total.value for key, total in named if key != Stat.ARMOUR},
        **{ranks.name: ranks.total.value for ranks in sheet.skills.values()},
    }


def _absorbs(kit: Kit) -> int:
    return sum(points for _, points in kit.absorbs)


def _chance_to_hit(attack: int, defence: float) -> float:
    return min(19, max(1, 20 - defence + attack)) / 20
