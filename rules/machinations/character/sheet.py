"""Every total on a character sheet, derived from the build in one fixed order.

Origin, then skills, then conditions and kit; abilities come before all that depends on them.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from math import ceil, floor

from rules import game
from rules.dice import Roller
from rules.errors import Fault
from rules.explained import Explained
from rules.game import Modifier, Pool, Situation
from rules.goods import Fitting, Quote
from rules.machinations import house_rules
from rules.machinations.catalogues import Content
from rules.machinations.character.build import Build, Companion, class_of
from rules.machinations.character.companions import COMPANION_KINDS, CompanionSheet
from rules.machinations.character.origin import Origin
from rules.machinations.character.skill_ranks import CAP, Training
from rules.machinations.checks import SaveCheck
from rules.machinations.content.ability_methods import METHODS
from rules.machinations.content.effects import (
    Adjust,
    AnyRollBonus,
    Grant,
    Light,
    Move,
    Reminder,
    Resist,
    Sense,
)
from rules.machinations.content.skills import SAVINGS_TABLE, Category
from rules.machinations.content.stats import Ability, Save, Stat, Target, bonus
from rules.machinations.content.tally import Tally
from rules.machinations.equipment import implant_surgery
from rules.machinations.equipment.goods import Goods
from rules.machinations.equipment.kit import Kit, Roll, Strike
from rules.money import MONEY, coins, show
from rules.parsing import Json
from rules.wording import counted

HIT_POINTS = "hit-points"
PSI_POINTS = "psi-points"
STABLE = "stable"
"""Counted beside the lost hit points, for one who is at 0 or fewer but no longer dying."""
EMPTY = "empty:"
"""Before a gun's mount in an item's wear, when its last magazine has gone."""
TARGETS: dict[str, Target] = {target.value: target for target in (*Ability, *Save, *Stat)}


class Sheet(game.Sheet):
    """A Machinations character's totals, each with the parts that it is made of."""

    def __init__(self, build: Build, situation: Situation, content: Content) -> None:
        self.build = build
        self.situation = situation
        self.content = content
        self.level = situation.level
        self.house_rules = situation.house_rules
        self.character_class = class_of(build, content)
        self.conditions = situation.conditions
        self.levels = [self.character_class.level(n) for n in range(1, self.level + 1)]
        self.origin = Origin(build, content)
        self.training = Training(self.origin)
        self._empty = [e.name for e in situation.items if any(k.startswith(EMPTY) for k in e.wear)]
        equipped = (each for each in situation.items if each.equipped and each.goods)
        self.kit = Kit(equipped, content.wares)
        suffered = Counter(situation.conditions)
        suffered["blinded"] = min(1, suffered["blinded"])  # Nobody can be more blind than blind.
        ailing = Tally()
        ailing.add_features(content.conditions[key] for key in suffered.elements())
        worn = [
            Modifier(name, f"skill:{grant.skill}", grant.ranks)
            for name, grant in (ailing + self.kit.tally).of(Grant)
            if not grant.when
        ]
        self.skills = self.training.ranks([*situation.modifiers, *worn])
        self.powers = content.powers.among(build.powers)

        acquired = Tally()
        for ranks in self.skills.values():
            acquired.add(ranks.name, ranks.effects)
        acquired += ailing
        for label, target, amount in situation.modifiers:
            if target in TARGETS:
                acquired.add(label, [Adjust(TARGETS[target], amount)])
        acquired += self.kit.tally
        self.tally = self.origin.racial + self.origin.marked + acquired
        self.abilities = {
            ability: score.plus(*acquired.adjustments(ability))
            for ability, score in self.origin.scores.items()
        }

    def with_build(self, build: Build) -> "Sheet":
        """Return the sheet that another build would have in the same situation."""
        return Sheet(build, self.situation, self.content)

    def rank(self, key: str) -> int:
        """Return its rank in a skill, or 0."""
        return self.skills[key].total.value if key in self.skills else 0

    @property
    def regenerates(self) -> int:
        """The hit points that it regains each turn."""
        evergreen = 1 if self.build.witch_mark == "evergreen" else 0
        return self.build.traits.get("regeneration", 0) + evergreen

    def roll_save(self, save: Save, roll: Roller, modifier: int = 0) -> bool:
        """Roll one of its saves, and return whether it passed."""
        return SaveCheck(self.saves[save].value + modifier).roll(roll).passed

    def _bonus(self, ability: Ability) -> tuple[str, int]:
        """Return an ability's name and bonus, as a part of a total."""
        return ability.label, bonus(self.abilities[ability].value)

    def _first_level_points(self, points: int) -> Explained:
        """Return level 1's points, with the starting Intelligence and Wisdom (M13, M15, M16)."""
        return Explained.of(
            ("Level 1", points),
            *(
                (ability.label, bonus(self.origin.scores[ability].value))
                for ability in (Ability.INTELLIGENCE, Ability.WISDOM)
            ),
        ).at_least(1)

    @cached_property
    def saves(self) -> dict[Save, Explained]:
        """Each save: half its ability rounded up, with the class's bonus and any effects."""
        chosen = self.character_class
        return {
            save: self.tally.total(
                save,
                (save.ability.label, ceil(self.abilities[save.ability].value / 2)),
                (chosen.name, chosen.save_bonus if save is self.build.class_save else 0),
            )
            for save in Save
        }

    @cached_property
    def stats(self) -> dict[Stat, Explained]:
        """Its attacks, Defences, hit points, budgets and speed."""
        uses_dexterity = house_rules.DEXTEROUS_MELEE.key in self.house_rules
        attack = ("Attack bonus", self.levels[-1].attack)
        bonus_of = self._bonus
        first = self.levels[0]
        later = self.levels[1:]
        psychic = self._first_level_points(first.power_points).parts if first.power_points else ()
        bases: dict[Stat, list[tuple[str, int]]] = {
            Stat.CLOSE_ATTACK: [
                attack,
                bonus_of(Ability.DEXTERITY if uses_dexterity else Ability.STRENGTH),
            ],
            Stat.RANGED_ATTACK: [attack, bonus_of(Ability.DEXTERITY)],
            Stat.CLOSE_DEFENCE: [("Base", 12), bonus_of(Ability.CONSTITUTION)],
            Stat.RANGED_DEFENCE: [("Base", 12), bonus_of(Ability.DEXTERITY)],
            Stat.CLOSE_DAMAGE: [bonus_of(Ability.STRENGTH)],
            Stat.RANGED_DAMAGE: [bonus_of(Ability.WISDOM)],
            Stat.INITIATIVE: [attack, bonus_of(Ability.WISDOM)],
            Stat.SOCIAL_REACTION: [bonus_of(Ability.CHARISMA), bonus_of(Ability.COMELINESS)],
            Stat.SPEED: [("Base", 10)],
            Stat.HIT_POINTS: [*self._hit_points_by_level().parts],
            Stat.PSI_POINTS: [*self._first_level_points(1).parts, ("Later levels", len(later))],
            Stat.POWER_POINTS: [*psychic, ("Later levels", sum(n.power_points for n in later))],
            Stat.SKILL_POINTS: [
                *self._first_level_points(first.skill_points).parts,
                ("Later levels", sum(level.skill_points for level in later)),
                *self.training.refunds,
            ],
        }
        stats = {stat: self.tally.total(stat, *base) for stat, base in bases.items()}
        for stat, rounded, least in ((Stat.HIT_POINTS, ceil, 1), (Stat.SPEED, floor, 0)):
            stats[stat] = self.tally.multiplied(stat, stats[stat], rounded).at_least(least)
        return stats

    def _hit_points_by_level(self) -> Explained:
        """Return the sum of each level's roll or fixed gain, at least 1 a level (M9)."""
        scores = [self.abilities[Ability.CONSTITUTION].value] * self.level
        if house_rules.CONSTITUTION_FORWARD.key in self.house_rules:
            recorded = [self.origin.scores[Ability.CONSTITUTION].value]
            scores = [*recorded, *self.build.constitution_by_level, *scores]
        per_level = self.tally.adjustments(Stat.HIT_POINTS_PER_LEVEL)
        extra = sum(amount for _, amount in per_level)
        dice = [level.hit_die for level in self.levels if level.hit_die]
        rolls = self.build.hit_rolls[: len(dice)]
        # A change to a homebrew class can leave dice that are rolled only at the next save.
        averages = [1 + sides // 2 for sides in dice[len(rolls) :]]
        constitution_bonuses = [bonus(score) for score in scores[: len(dice)]]
        fixed = [level.hit_points for level in self.levels if not level.hit_die]
        gains = [*map(sum, zip([*rolls, *averages], constitution_bonuses, strict=True)), *fixed]
        return Explained.of(
            (f"Rolled {', '.join(map(str, rolls)) or 'nothing'}", sum(rolls)),
            ("Average of dice not yet rolled", sum(averages)),
            ("Fixed gains", sum(fixed)),
            ("Constitution", sum(constitution_bonuses)),
            *((source, amount * self.level) for source, amount in per_level),
        ).brought_to(sum(max(1, gain + extra) for gain in gains), "Minimum of 1 a level")

    @cached_property
    def strikes(self) -> list[Strike]:
        """Its attacks, with weapons and without."""
        return list(self.strikes_with(self.kit))

    def strikes_with(self, kit: Kit) -> Iterator[Strike]:
        """Yield the attacks that it would have with this kit's weapons, those first."""
        ranks = {key: ranks.total.value for key, ranks in self.skills.items()}
        strength = self.abilities[Ability.STRENGTH].value
        return kit.strikes(self.tally, self.stats, ranks, strength)

    @property
    def armour(self) -> Roll:
        return self.kit.armour(self.tally)

    @property
    def sometimes_granted(self) -> list[tuple[str, Grant]]:
        """The skill ranks that it has only in some situations, each with its source."""
        return [(source, grant) for source, grant in self.tally.of(Grant) if grant.when]

    @property
    def reminders(self) -> list[tuple[str, str]]:
        """Effects that apply only sometimes, each with its source."""
        speed = self.stats[Stat.SPEED].value
        uses = max(1, 1 + bonus(self.abilities[Ability.CHARISMA].value))
        immune = {effect.damage for _, effect in self.tally.of(Resist) if not effect.factor}
        return [
            *((source, str(effect)) for source, effect in self.tally.of(Adjust) if effect.when),
            *((source, str(grant)) for source, grant in self.sometimes_granted),
            *(
                (source, f"{knack}, ×{uses}" if knack.rationed else str(knack))
                for source, knack in self.tally.of(AnyRollBonus)
            ),
            *(
                (source, str(effect))
                for source, effect in self.tally.of(Resist)
                if not (effect.factor and effect.damage in immune)
            ),
            *(
                (source, f"{m.name} {floor(speed * m.factor)} m")
                for source, m in self.tally.of(Move)
            ),
            *((source, f"Absorbs {points} damage a fight") for source, points in self.kit.absorbs),
            *((source, each.text) for source, each in dict.fromkeys(self.tally.of(Reminder))),
            *self.kit.notes,
            *((name, "Out of ammunition: buy a reload") for name in self._empty),
        ]

    @cached_property
    def companions(self) -> list[CompanionSheet]:
        """The sheets of the robot and the animal that its skills give it."""
        return [
            CompanionSheet(
                key, self.rank(key), self.build.companions.get(key, Companion()), self.content
            )
            for key in COMPANION_KINDS
            if self.rank(key)
        ]

    @property
    def skill_categories(self) -> set[Category]:
        """The kinds of skill that it can buy. Adaptable opens Combat, for its own points (M13)."""
        opened = [Category.COMBAT] if "adaptable" in self.build.traits else []
        return {*self.character_class.categories, *opened}

    @property
    def skill_points_left(self) -> int:
        return self.stats[Stat.SKILL_POINTS].value - sum(self.build.skills.values())

    @property
    def power_points_left(self) -> int:
        return self.stats[Stat.POWER_POINTS].value - sum(power.level for power in self.powers)

    @property
    def open_choices(self) -> list[Fault]:
        return list(self._open_choices())

    def _open_choices(self) -> Iterator[Fault]:
        """Yield each choice that the player has still to make."""
        if not self.build.class_save:
            yield Fault("class_save", "A save to raise for the class.")
        for key, prompt, _ in self.origin.questions:
            if not self.build.picks.get(key):
                yield Fault("picks", prompt)
        if (left := self.skill_points_left) > 0:
            yield Fault("skills", f"{counted(left, 'skill point')} to spend.")
        left = self.power_points_left
        unknown = (power for power in self.content.powers if power not in self.powers)
        if any(power.level <= min(left, self.level) for power in unknown):
            yield Fault("powers", f"{counted(left, 'Power Point')} to spend or save.")
        for companion in self.companions:
            yield from companion.open_choices

    @property
    def title(self) -> str:
        return " ".join(filter(None, [f"Level {self.level}", self.build.race, self.class_name]))

    @property
    def class_name(self) -> str:
        return self.character_class.name

    @property
    def provenance(self) -> str:
        """Where the dice came from, in a sentence or two."""
        said = []
        if self.build.method in METHODS:
            method = METHODS[self.build.method]
            said.append(f"Abilities rolled here, {method.name} mode: {method.summary.lower()}")
        if self.build.typed:
            said.append(f"From dice rolled elsewhere: {', '.join(self.build.typed)}.")
        return " ".join(said)

    @property
    def pools(self) -> dict[str, Pool]:
        """Its hit points and Psi Points, with the hit points at which it dies."""
        death = -4 if house_rules.EARLY_DEATH.key in self.house_rules else -10
        return {
            HIT_POINTS: Pool("Hit Points", self.stats[Stat.HIT_POINTS].value, death),
            PSI_POINTS: Pool("Psi Points", max(0, self.stats[Stat.PSI_POINTS].value)),
        }

    def is_dead(self, spent: Mapping[str, int]) -> bool:
        pool = self.pools[HIT_POINTS]
        return pool.maximum - spent.get(HIT_POINTS, 0) <= pool.minimum

    def after_loss(self, pool: str, spent: Mapping[str, int]) -> dict[str, int]:
        """Return `spent` without its stability, if the loss was of hit points."""
        return {key: n for key, n in spent.items() if (pool, key) != (HIT_POINTS, STABLE)}

    @property
    def starting_cash(self) -> Explained:
        """The money that it starts with, which Savings raises (M41)."""
        savings = self.training.ranks().get("savings")
        rank = savings.total.value if savings else 0
        return Explained.of(("Starting cash", coins(750)), ("Savings", coins(100) * rank))

    @property
    def income(self) -> Explained:
        """The stipend that it is paid for each session."""
        return self.stipend(self.rank("savings"))

    def stipend(self, rank: int) -> Explained:
        """Return the stipend for a session of someone with this rank of Savings (M40)."""
        by_table = house_rules.SAVINGS_TABLE_STIPEND.key in self.house_rules
        savings = SAVINGS_TABLE[min(rank, CAP)] if by_table else coins(100) * rank
        return Explained.of(("Stipend", coins(50)), ("Savings", savings))

    @property
    def allowance(self) -> dict[str, int]:
        """The money that it starts with."""
        return {MONEY: self.starting_cash.value}

    def price(self, quote: Quote) -> Explained:
        """Return what it pays: nothing for an implant that the Cybernetics trait covers."""
        is_free = quote.fitted and self.take(quote.goods).goods.get("free")
        return (
            quote.price.brought_to(0, "Free with the Cybernetics trait") if is_free else quote.price
        )

    def take(self, data: Json, quantity: int = 1, roll: Roller | None = None) -> Fitting:
        """Check an implant and, given dice, roll its surgery. Other goods are taken as they are."""
        if data.get("kind") != "cybernetic":
            return Fitting(data)
        free_implants = self.build.traits.get("cybernetics", 0)
        goods = Goods.read(data, self.content.wares)
        implant = implant_surgery.check_implant(goods, self.kit, free_implants)
        if not roll:
            return Fitting(implant.as_json())
        return implant_surgery.roll_surgery(implant, self.kit, self.saves, roll)

    @property
    def outline(self) -> dict[str, str]:
        """Every choice and total by name, for showing how two sheets differ."""
        totals = (*self.abilities.items(), *self.saves.items(), *self.stats.items())
        return {
            "Level": str(self.level),
            "Class": self.class_name,
            "Race": self.build.race,
            "Witch-mark": self.origin.mark.name if self.origin.mark else "",
            **{target.label: str(total.value) for target, total in totals},
            "Dead at": str(self.pools[HIT_POINTS].minimum),
            "Heals on shore leave": "no"
            if house_rules.COUNTED_NIGHTS.key in self.house_rules
            else "yes",
            "Stipend": f"{show(self.income.value)} gp",
            **{f"Trait: {trait.name}": f"×{count}" for trait, count in self.origin.traits},
            **{f"Choice: {prompt}": answer for prompt, answer in self.origin.answers},
            **{f"Skill: {ranks.name}": str(ranks.total.value) for ranks in self.skills.values()},
            **{f"Power: {power.name}": "known" for power in self.powers},
        }

    @property
    def particulars(self) -> dict[str, str]:
        """Its attacks, armour, senses and reminders by name."""
        notes: dict[str, list[str]] = {}
        sensed = (
            (source, str(each))
            for source, each in self.tally.effects
            if isinstance(each, Sense | Light)
        )
        for source, text in (*self.reminders, *sensed):
            notes.setdefault(source, []).append(text)
        return {
            "Armour roll": str(self.armour),
            **{f"Attack: {strike.name}": strike.figures for strike in self.strikes},
            **{f"{source} reminds": "; ".join(texts) for source, texts in notes.items()},
            **{f"Power: {each.name}": " · ".join(each.facts) for each in self.powers},
        }

    def as_json(self) -> Json:
        return {
            "class": self.character_class.key,
            "dice": self.provenance,
            "abilities": {key.value: total.as_json() for key, total in self.abilities.items()},
            "saves": {key.value: total.as_json() for key, total in self.saves.items()},
            **{key.value: total.as_json() for key, total in self.stats.items()},
            "skills": {key: ranks.total.as_json() for key, ranks in self.skills.items()},
            "powers": [power.key for power in self.powers],
            "attacks": [strike.as_json() for strike in self.strikes],
            "armour": str(self.armour),
            "glitch": self.kit.glitch.as_json(),
            "reminders": [f"{text} ({source})" for source, text in self.reminders],
            "companions": [companion.as_json() for companion in self.companions],
            "open_choices": [choice.message for choice in self.open_choices],
        }
