"""The state of each combatant, as the other parts of a fight read it."""

from abc import ABC
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property
from math import floor

from rules.explained import Explained
from rules.fights.life_and_conditions import Life
from rules.fights.roster import Change
from rules.fights.scene import Scene
from rules.fights.state import Combatant
from rules.machinations.catalogues import Content
from rules.machinations.character.sheet import HIT_POINTS, PSI_POINTS, STABLE, Sheet
from rules.machinations.character.skill_ranks import skill_name
from rules.machinations.checks import SaveCheck, SkillCheck
from rules.machinations.combat import shapes
from rules.machinations.combat.conditions import (
    CHARMED_BY,
    CONCEALED,
    FIGHT_CONDITIONS,
    FLED,
    HELPLESS,
    LOST_PREFIX,
    METRES_PREFIX,
    USUAL_METRES,
)
from rules.machinations.combat.profile import (
    Profile,
    profile_of_block,
    profile_of_character,
    profile_of_craft,
)
from rules.machinations.content.conditions import Condition
from rules.machinations.content.effects import Adjust
from rules.machinations.content.stats import Save, Stat, Target
from rules.machinations.enemies.stat_block import Block
from rules.machinations.equipment.craft import CraftSheet
from rules.machinations.equipment.goods import Goods
from rules.machinations.game import Machinations
from rules.parsing import Json
from rules.wording import counted, with_count

OUT_COLD = ("knock-out", "comatose")
MENTAL = (Save.LOGIC, Save.WILL)
PSI_FLIGHT_METRES = 25


def _condition_adjustments(who: Combatant, content: Content) -> Iterator[tuple[str, Adjust]]:
    """Yield each adjustment that its conditions in this fight make, with its source."""
    for key, count in who.conditions.items():
        if power := content.powers.get(key):
            yield from ((power.name, each) for each in power.adjusts)
        if entry := FIGHT_CONDITIONS.get(key) or content.conditions.get(key):
            for each in entry.effects:
                if isinstance(each, Adjust):
                    yield entry.name, replace(each, amount=each.amount * count)


class BaseFight(Scene, ABC):
    """A fight's answers about each combatant: its totals, wounds, saves and conditions.

    An enemy's `stats` are a `block` or, for a craft, its `goods`.
    """

    CONDITIONS = FIGHT_CONDITIONS
    MAP_RULES = ("melee_reach",)
    WAYS_OUT = ("dead", "knocked out", "surrendered", FLED)
    LIFE_POOL = HIT_POINTS, "Hit Points"

    is_ending = False
    """Whether the last rolls are being made, which those aboard an escaped craft also make."""

    @property
    def content(self) -> Content:
        """The classes, traits, skills and powers of the campaign that the fight is in."""
        assert isinstance(self.roster.game, Machinations)
        return self.roster.game.content

    def read_goods(self, data: Json) -> Goods:
        """Return goods that are made of the campaign's wares."""
        return Goods.read(data, self.content.wares)

    @cached_property
    def _profile(self) -> Callable[..., Profile]:
        """`_make_profile`, cached for this step."""
        return cache(self._make_profile)

    def sheet(self, who: Combatant) -> Sheet | None:
        """Return its character sheet, or None if it is no character."""
        sheet = self.roster.sheet(who.character) if who.character else None
        return sheet if isinstance(sheet, Sheet) else None

    def craft_sheet(self, craft: Combatant) -> CraftSheet:
        """Return the sheet of a combatant that is known to be a craft."""
        sheet = self.profile(craft).craft
        assert sheet
        return sheet

    def rolls_for(self, who: Combatant) -> bool:
        """Return whether this seat's dice make its rolls. A craft's are those of its crew."""
        is_working_it = self.actor and self.actor.aboard == who.id and self.controls(self.actor)
        return bool(is_working_it) or self.controls(who)

    def profile(self, who: Combatant) -> Profile:
        """Return its statistics, worked out again whenever the roster or its marks change."""
        return self._profile(who.id, len(self.roster.changes), *who.marks.items())

    def _make_profile(self, pk: int, *_as_of: object) -> Profile:
        """Build the profile of a character, an enemy or a craft. `_as_of` is only a cache key."""
        who = self[pk]
        if who.character and (sheet := self.sheet(who)):
            held = self.roster.people[who.character].situation.items
            worn = [each.goods for each in held if each.equipped and each.goods]
            keys = [key for goods in worn for key in (goods["base"], *goods.get("options", ()))]
            return profile_of_character(shapes.sheet_in_shape(who, sheet), keys)
        if "block" in who.stats:
            block = Block.model_validate(who.stats["block"])
            return profile_of_block(shapes.block_in_shape(who, block), self.content)
        item = self.roster.items[who.item] if who.item else None
        if item:
            craft = CraftSheet(self.read_goods(item.goods), item.wear)
        else:
            craft = CraftSheet(self.read_goods(who.stats["goods"]), who.marks)
        return profile_of_craft(craft, bool(item))

    def life(self, who: Combatant) -> Life:
        """Return its hit points now, at most, and at death."""
        profile = self.profile(who)
        most = profile.hit_points
        least = profile.dead_at
        return Life(max(least, most - self.spent(who, HIT_POINTS)), most, least)

    def fate(self, who: Combatant) -> str:
        """Return how it left the fight, or "" while it is still in.

        Only characters and the crew's craft linger below 1 hit point. A craft that has fled takes
        everyone aboard with it.
        """
        life = self.life(who)
        is_craft = self.profile(who).craft
        if who.out:
            return who.out
        if life.current <= life.minimum:
            if is_craft:
                return "destroyed"
            return "dead" if who.character else "down"
        if is_craft and life.current <= 0 and not who.item:
            return "disabled"
        craft = self.get(who.aboard) if who.aboard else None
        return FLED if craft and craft.out == FLED and not self.is_ending else ""

    def is_down(self, who: Combatant) -> bool:
        """Return whether it has 0 hit points or fewer."""
        return self.life(who).current <= 0

    def is_dying(self, who: Combatant) -> bool:
        """Return whether it is down, still in the fight, and not stable."""
        return self.is_down(who) and not (self.fate(who) or self.is_stable(who))

    def is_stable(self, who: Combatant) -> bool:
        """Return whether it has stopped dying. A character's sheet holds this."""
        return bool(who.has(STABLE) or (who.character and self.spent(who, STABLE)))

    def is_beaten(self, who: Combatant) -> bool:
        """Return whether it is out of the fight or helpless."""
        return bool(self.fate(who)) or self.is_helpless(who)

    def is_helpless(self, who: Combatant) -> bool:
        """Return whether it is a person who is down, unconscious or paralysed."""
        is_out_cold = any(map(who.has, HELPLESS)) or bool({*OUT_COLD} & {*self.afflictions(who)})
        return not self.profile(who).craft and (is_out_cold or self.is_down(who))

    def can_act(self, who: Combatant) -> bool:
        """Return whether it is in the fight, and not helpless, stunned, surprised or in stasis."""
        is_idle = any(map(who.has, ("stunned", "surprised", "stasis")))
        return not (self.fate(who) or self.is_helpless(who) or is_idle)

    def crew(self, craft: Combatant) -> list[Combatant]:
        """Return those aboard the craft who are still in the fight."""
        return [each for each in self if each.aboard == craft.id and not self.fate(each)]

    def detects(self, who: Combatant, other: Combatant) -> bool:
        """Return whether it can find the other, who may be undetected or have shaken it off.

        For anyone aboard a craft, it is the craft that finds or is found.
        """
        seeker, sought = ((each.aboard and self.get(each.aboard)) or each for each in (who, other))
        is_concealed = sought.hostile != who.hostile and any(map(sought.has, CONCEALED))
        is_concealed = is_concealed and bool(self.profile(sought).craft)
        return seeker is sought or not (is_concealed or seeker.marked(f"{LOST_PREFIX}{sought.id}"))

    def targets(self, who: Combatant) -> list[Combatant]:
        """Return whom it can attack, standing enemies first.

        Nobody inside another craft can be picked out, unless that is a bike or is disabled.
        """
        shut = [c.id for c in self if self.profile(c).scale > 1 and not self.is_down(c)]
        others = (c for c in super().targets(who) if c.id != who.aboard and not c.has("stasis"))
        found = [c for c in others if c.aboard == who.aboard or c.aboard not in shut]
        found = [c for c in found if self.detects(who, c) and not self.is_charmed_by(who, c)]
        return sorted(found, key=lambda each: (each.hostile == who.hostile, self.is_down(each)))

    def adjustments(self, who: Combatant, target: Target) -> list[tuple[str, int]]:
        """Return what each of its conditions always adds to this total."""
        found = _condition_adjustments(who, self.content)
        return [(name, a.amount) for name, a in found if a.target is target and not a.when]

    def _situational_adjustments(
        self, who: Combatant, *targets: Target
    ) -> list[tuple[str, Adjust]]:
        """Return its adjustments to these totals that apply only sometimes."""
        found = [*self.profile(who).tally.of(Adjust), *_condition_adjustments(who, self.content)]
        return [(source, each) for source, each in found if each.when and each.target in targets]

    def situational_reminders(self, who: Combatant, *targets: Target) -> list[str]:
        """Return a phrase for each bonus to these totals that applies only sometimes."""
        return [
            f"{each} ({source})" for source, each in self._situational_adjustments(who, *targets)
        ]

    def situational_bonus(self, who: Combatant, target: Target, against: str) -> int:
        """Return the sum of its situational bonuses to a total against, say, "poison"."""
        return sum(
            each.amount
            for _, each in self._situational_adjustments(who, target)
            if against in each.when
        )

    def total(self, who: Combatant, target: Target) -> Explained:
        """Return one of its saves or statistics, with its conditions counted."""
        total = Explained.of((target.label, self.profile(who).totals.get(target, 5)))
        if who.has("mind-blasted") and target in MENTAL:
            total = total.brought_to(1, "Intellect Blaster")
        return total.plus(*self.adjustments(who, target))

    def speed(self, who: Combatant) -> int:
        """Return its metres a move, on foot or flying, whichever is faster.

        Each Gravity Pistol hit halves that. So does Cripple Movement, and a second one stops it.
        """
        profile = self.profile(who)
        by_psi = PSI_FLIGHT_METRES if who.has("flight") else 0
        full = max(profile.totals[Stat.SPEED], profile.flying_speed, by_psi)
        full = floor(full / 2 ** who.has("weighed-down"))
        return (full, full // 2, 0)[min(2, who.has("crippled-movement"))]

    def is_flying(self, who: Combatant) -> bool:
        return bool(who.has("flight") or self.profile(who).flying_speed)

    def psi_left(self, who: Combatant) -> int:
        """Return the Psi Points that it has not spent."""
        return max(0, self.profile(who).psi_points - self.spent(who, PSI_POINTS))

    def metres_of(self, who: Combatant, condition: str) -> int:
        """Return how far its light, its silence or its slow fall reaches, or 0 if it has none."""
        if not who.has(condition):
            return 0
        return who.marked(METRES_PREFIX + condition) or USUAL_METRES[condition]

    def is_charmed_by(self, who: Combatant, other: Combatant) -> bool:
        return bool(who.has("beguiled")) and who.marked(CHARMED_BY) == other.id

    def colony_penalty(self, who: Combatant) -> int:
        """Return the modifier on a Colony's every roll: -1 for each 10 hit points lost."""
        if not self.profile(who).traits["colony"]:
            return 0
        life = self.life(who)
        return -((life.maximum - life.current) // 10)

    def save_check(self, who: Combatant, save: Save, modifier: int = 0) -> SaveCheck:
        """Return its save with every modifier, ready to be rolled."""
        return SaveCheck(self.total(who, save).value + modifier + self.colony_penalty(who))

    def save_odds(self, who: Combatant, save: Save, modifier: int = 0) -> Fraction:
        """Return its chance of passing this save."""
        if who.has("mind-blank") and save in MENTAL:
            return Fraction(1)
        return self.save_check(who, save, modifier).odds

    def skill_check(self, who: Combatant, skill: str, modifier: int = 0) -> SkillCheck:
        """Return its skill roll with every modifier, ready to be rolled."""
        modifier += self.colony_penalty(who)
        if "hangover" in self.afflictions(who):
            modifier -= 1
        return SkillCheck(self.profile(who).ranks[skill] + modifier)

    def roll_save(self, who: Combatant, save: Save, against: str, modifier: int = 0) -> bool:
        """Roll and log a save, and return whether it passed. `against` words the occasion."""
        if who.has("mind-blank") and save in MENTAL:
            self.say(f"{who} needs no {save.label} save {against}, with a blank mind.", who)
            return True
        dice = self.dice(who, f"{save.label} save")
        passed, story, _ = self.save_check(who, save, modifier).roll(dice)
        self.remove_conditions(who, "bonus-to-save")
        verdict = "passes" if passed else "fails"
        self.say(f"{who} {verdict} a {save.label} save {against}: {story}.", who, passed=passed)
        return passed

    def roll_toughness(self, who: Combatant, sort: str, danger: str) -> bool:
        """Roll Toughness with any bonuses against this `sort` of danger. Return if it passed."""
        edge = self.situational_bonus(who, Save.TOUGHNESS, sort)
        return self.roll_save(who, Save.TOUGHNESS, f"against {danger}", edge)

    def roll_skill(self, who: Combatant, skill: str, modifier: int = 0) -> bool:
        """Roll and log a skill, and return whether it passed."""
        name = skill_name(skill, self.content)
        passed, story, _ = self.skill_check(who, skill, modifier).roll(self.dice(who, name))
        self.say(f"{who} {'passes' if passed else 'fails'} at {name}: {story}.", who, passed=passed)
        return passed

    def afflictions(self, who: Combatant) -> list[str]:
        """Return the keys of its poisons, diseases and injuries. A character's are on its sheet."""
        if who.character:
            return [*self.roster.people[who.character].situation.conditions]
        return [key for key in who.conditions if key in self.content.conditions]

    def afflictions_of_kind(self, who: Combatant, *kinds: str) -> list[Condition]:
        """Return its afflictions of these kinds, such as "Poison"."""
        suffered = (self.content.conditions[key] for key in self.afflictions(who))
        return [each for each in suffered if each.kind in kinds]

    def afflict(self, who: Combatant, condition: Condition, count: int = 1) -> None:
        """Give it a poison, disease or injury, in place of any of the same family.

        A maximum that falls takes no hit points with it, beyond those that are over it.
        """
        has = self.afflictions(who)
        if condition.key in has and not condition.repeats:
            return
        if condition.family:
            known = self.content.conditions
            self.cure(who, [key for key in has if known[key].family == condition.family])
        if who.character:
            points = self.life(who).current
            self.roster.apply(Change("condition", who.character, condition.key, count))
            self.set_life(who, points)
        else:
            self.add_condition(who, condition.key, count)
        self.say_openly(who, f"{who} now has {with_count(condition.name, count)}.")

    def cure(self, who: Combatant, keys: Iterable[str]) -> None:
        """Remove these afflictions from it."""
        for key in keys:
            if who.character:
                self.roster.apply(Change("condition", who.character, key, -1))
            self.remove_conditions(who, key)

    def inflict(self, who: Combatant, condition: str, turns: int = 0, count: int = 1) -> None:
        """Give it a condition for this fight, and tell everyone."""
        self.add_condition(who, condition, count, turns)
        said = f"{who}: {with_count(self.condition_name(condition), count)}"
        if turns:
            said += f", for {counted(turns, 'turn')}"
        self.say_openly(who, f"{said}.")

    def condition_name(self, condition: str) -> str:
        given_by = self.content.powers.get(condition) if condition not in self.CONDITIONS else None
        entry = self.content.conditions.get(condition) or given_by
        return entry.name if entry else super().condition_name(condition)
