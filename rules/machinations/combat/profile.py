"""Characters, companions, enemies and craft, all seen in the one way that a fight needs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import floor

from rules.explained import Explained
from rules.machinations.catalogues import Content
from rules.machinations.character.companions import CompanionSheet
from rules.machinations.character.sheet import HIT_POINTS, PSI_POINTS, Sheet
from rules.machinations.content.effects import Move, Resist
from rules.machinations.content.powers import Power
from rules.machinations.content.stats import DEFENCES, Stat, Target
from rules.machinations.content.tally import Tally
from rules.machinations.enemies.stat_block import Armament, Block, attacks_for
from rules.machinations.equipment.craft import DESTROYED, CraftSheet
from rules.machinations.equipment.figures import Figure
from rules.machinations.equipment.kit import Roll, Strike, unrolled_strike

HIRELINGS_RANK = 3


@dataclass(frozen=True)
class Profile:
    """The statistics of any combatant, before its conditions in this fight are counted."""

    hit_points: int
    totals: Mapping[Target, int]
    armour: Roll
    strikes: Sequence[Strike]
    level: int
    """Or its Hit Dice."""
    dead_at: int = 0
    shield: int = 0
    attacks: int = 1
    traits: Counter[str] = field(default_factory=Counter)
    ranks: Counter[str] = field(default_factory=Counter)
    tally: Tally = field(default_factory=Tally)
    worn: Sequence[str] = ()
    """The key of each thing that it has equipped, and of each of their options."""
    notes: Sequence[str] = ()
    craft: CraftSheet | None = None
    mark: str = ""
    """A Psion's witch-mark."""
    regenerates: int = 0
    powers: Sequence[Power] = ()
    psi_points: int = 0

    @property
    def scale(self) -> int:
        return self.craft.hull.scale if self.craft else 0

    @property
    def is_plant(self) -> bool:
        """Whether its traits or its witch-mark show it to be plant life."""
        return bool(self.traits["flowering"] or self.traits["fruiting"] or self.mark == "wooden")

    @property
    def resists(self) -> list[Resist]:
        """Its resistances and weaknesses to types of damage."""
        return [effect for _, effect in self.tally.of(Resist)]

    @property
    def flying_speed(self) -> int:
        """Its metres a move by wings, gas or Flight Systems, or 0 if it cannot fly."""
        factors = (way.factor for _, way in self.tally.of(Move) if way.name == "Fly")
        return floor(self.totals.get(Stat.SPEED, 0) * max(factors, default=0))

    def unrolled_attack(self, name: str) -> Strike | None:
        """Return its natural attack of this name that needs no roll to hit, such as Spines."""
        return next((each for each in self.strikes if each.name == name and not each.attack), None)


def profile_of_character(sheet: Sheet, worn: Sequence[str]) -> Profile:
    """Return a character's profile. `worn` holds the keys of its equipment and options."""
    traits = Counter(sheet.build.traits)
    pool = sheet.pools[HIT_POINTS]
    totals: list[tuple[Target, Explained]] = [*sheet.stats.items(), *sheet.saves.items()]
    return Profile(
        pool.maximum,
        {target: total.value for target, total in totals},
        sheet.armour,
        sheet.strikes,
        sheet.level,
        dead_at=pool.minimum,
        shield=sum(points for _, points in sheet.kit.absorbs),
        attacks=attacks_for(traits),
        traits=traits,
        ranks=Counter({key: sheet.rank(key) for key in sheet.skills}),
        tally=sheet.tally,
        worn=worn,
        notes=[f"{source}: {text}" for source, text in sheet.kit.notes],
        mark=sheet.build.witch_mark,
        regenerates=sheet.regenerates,
        powers=sheet.powers,
        psi_points=sheet.pools[PSI_POINTS].maximum,
    )


def block_of(companion: CompanionSheet) -> Block:
    """Return a robot or animal companion as a stat block."""
    traits = Counter(companion.build.traits)
    skills = companion.build.skills
    rolled = [each for each in companion.strikes if each.attack]
    return Block(
        name=companion.name,
        hit_dice=len(companion.build.hit_rolls),
        xp=0,
        hit_points=companion.hit_points.value,
        **{stat.value: total.value for stat, total in companion.defences.items()},
        armour=tuple(sides for _, sides in companion.armour.dice),
        armour_bonus=companion.armour.bonus.value,
        initiative=companion.tally.total(Stat.INITIATIVE).value,
        speed=companion.speed.value,
        attacks=attacks_for(traits),
        arms=tuple(
            Armament(
                name=each.name,
                sides=each.damage.dice[0][1],
                bonus=each.damage.bonus.value,
                accuracy=each.attack.value if each.attack else 0,
                ranged=each.ranged,
                natural=each.natural,
                metres=each.metres,
            )
            for each in rolled
        ),
        saves={save: total.value for save, total in companion.saves.items()},
        traits=traits,
        skills=skills,
    )


def profile_of_block(block: Block, content: Content) -> Profile:
    """Return the profile of an enemy or a follower."""
    tally = Tally()
    tally.add_traits(content.traits, block.traits)
    if block.flies:
        tally.add("Flying", [Move("Fly", Fraction(1))])
    strikes = [
        Strike(
            arm.name,
            Explained.of(("Attack", block.attack + arm.accuracy)),
            Roll(((arm.name, arm.sides),), Explained().plus(("Bonus", arm.bonus))),
            ranged=arm.ranged,
            types=(arm.damage_type,),
            natural=arm.natural,
            metres=arm.reach,
        )
        for arm in block.arms
    ]
    stats = [(stat, getattr(block, stat)) for stat in (*DEFENCES, Stat.INITIATIVE, Stat.SPEED)]
    return Profile(
        block.hit_points,
        dict([*stats, (Stat.RANGED_ATTACK, block.attack), *block.saves.items()]),
        block.armour_roll,
        [*strikes, *(unrolled_strike(each) for each in tally.natural_attacks if not each.rolled)],
        block.hit_dice,
        shield=block.shield,
        attacks=block.attacks,
        traits=Counter(block.traits),
        ranks=Counter(block.skills),
        tally=tally,
        notes=block.notes,
        regenerates=block.traits.get("regeneration", 0),
        powers=content.powers.among(block.powers),
        psi_points=block.psi_points,
    )


def profile_of_craft(sheet: CraftSheet, is_the_crews: bool) -> Profile:
    """Return a craft's profile.

    With nobody at its controls, a craft attacks, and rolls initiative, with its Hit Dice.
    It pilots and searches as a hireling would.
    """
    totals: dict[Target, int] = {save: total.value for save, total in sheet.saves.items()}
    totals |= dict.fromkeys(DEFENCES, sheet.defence.value)
    totals[Stat.INITIATIVE] = sheet.hit_dice
    skills = dict.fromkeys([*sheet.piloting_skills, "search"], HIRELINGS_RANK)
    own = "Hit Dice", sheet.hit_dice - sheet.attack.value
    as_an_enemy = max(1, floor(4.5 * sheet.hit_dice) + sheet.goods.altered_by(Figure.HIT_POINTS))
    return Profile(
        sheet.hit_points.value if is_the_crews else as_an_enemy,
        totals,
        sheet.armour,
        [
            replace(each, attack=each.attack.plus(own) if each.attack else None)
            for each in sheet.strikes
        ],
        sheet.hit_dice,
        dead_at=DESTROYED,
        shield=sheet.absorbs,
        notes=sheet.reminders,
        ranks=Counter(skills | {"stealth": sheet.goods.picks("stealth")}),
        craft=sheet,
        regenerates=sheet.goods.picks("self-repair"),
    )
