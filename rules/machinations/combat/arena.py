"""The state of each combatant, as the other parts of a fight read it."""

from abc import ABC
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property

from rules.explained import Explained
from rules.fights.counts import Life
from rules.fights.roster import Change
from rules.fights.scene import Scene
from rules.fights.state import Combatant
from rules.machinations.character.sheet import HIT_POINTS, STABLE, Sheet
from rules.machinations.character.training import skill_name
from rules.machinations.checks import SaveCheck, SkillCheck
from rules.machinations.combat import profile
from rules.machinations.combat.profile import Profile
from rules.machinations.combat.states import HELPLESS, STATES
from rules.machinations.content.catalogues import Content
from rules.machinations.content.conditions import CONDITIONS, Condition
from rules.machinations.content.effects import Adjust
from rules.machinations.content.stats import Save, Stat, Target
from rules.machinations.enemies.block import Block
from rules.machinations.equipment.craft import CraftSheet
from rules.machinations.equipment.goods import Goods
from rules.machinations.game import Machinations
from rules.wording import counted

OUT_COLD = ("knock-out", "comatose")
MENTAL = (Save.LOGIC, Save.WILL)


def _passing(who: Combatant) -> Iterator[tuple[str, Adjust]]:
    """What its conditions in this fight add."""
    for key, count in who.conditions.items():
        if entry := STATES.get(key) or CONDITIONS.get(key):
            for each in entry.effects:
                if isinstance(each, Adjust):
                    yield entry.name, replace(each, amount=each.amount * count)


class Arena(Scene, ABC):
    """An enemy's `stats` are a `block` or, for a craft, its `goods`."""

    CONDITIONS = STATES
    WAYS_OUT = ("dead", "knocked out", "surrendered", "fled")
    LIFE_POOL = HIT_POINTS, "Hit Points"

    @property
    def content(self) -> Content:
        """The classes, traits, skills and powers of the campaign that the fight is in."""
        assert isinstance(self.roster.game, Machinations)
        return self.roster.game.content

    @cached_property
    def _profile(self) -> Callable[..., Profile]:
        return cache(self._make_profile)

    def sheet(self, who: Combatant) -> Sheet | None:
        sheet = self.roster.sheet(who.character) if who.character else None
        return sheet if isinstance(sheet, Sheet) else None

    def profile(self, who: Combatant) -> Profile:
        return self._profile(who.id, len(self.roster.changes), *who.marks.items())

    def _make_profile(self, pk: int, *_as_of: object) -> Profile:
        who = self[pk]
        if who.character and (sheet := self.sheet(who)):
            held = self.roster.people[who.character].situation.items
            worn = [each.goods for each in held if each.equipped and each.goods]
            keys = [key for goods in worn for key in (goods["base"], *goods.get("options", ()))]
            return profile.of_character(sheet, keys)
        if "block" in who.stats:
            return profile.of_block(Block.model_validate(who.stats["block"]), self.content)
        item = self.roster.items[who.item] if who.item else None
        goods, wear = (item.goods, item.wear) if item else (who.stats["goods"], who.marks)
        return profile.of_craft(CraftSheet(Goods.model_validate(goods), wear), bool(item))

    def life(self, who: Combatant) -> Life:
        most = (its := self.profile(who)).hit_points
        least = its.dead_at
        return Life(max(least, most - self.spent(who, HIT_POINTS)), most, least)

    def fate(self, who: Combatant) -> str:
        """Only characters and the crew's craft linger below 1 hit point."""
        life = self.life(who)
        is_craft = self.profile(who).craft
        if who.out or life.current > 0:
            return who.out
        if life.current > life.minimum:
            return "disabled" if is_craft and not who.item else ""
        return "destroyed" if is_craft else "dead" if who.character else "down"

    def is_down(self, who: Combatant) -> bool:
        return self.life(who).current <= 0

    def is_dying(self, who: Combatant) -> bool:
        return self.is_down(who) and not (self.fate(who) or self.is_stable(who))

    def is_stable(self, who: Combatant) -> bool:
        """A character's sheet holds this, as it holds its hit points."""
        return bool(who.has(STABLE) or (who.character and self.spent(who, STABLE)))

    def is_beaten(self, who: Combatant) -> bool:
        return bool(self.fate(who)) or self.is_helpless(who)

    def is_helpless(self, who: Combatant) -> bool:
        is_out_cold = any(map(who.has, HELPLESS)) or bool({*OUT_COLD} & {*self.afflictions(who)})
        return not self.profile(who).craft and (is_out_cold or self.is_down(who))

    def can_act(self, who: Combatant) -> bool:
        is_idle = any(map(who.has, ("stunned", "surprised", "stasis")))
        return not (self.fate(who) or self.is_helpless(who) or is_idle)

    def crew(self, craft: Combatant) -> list[Combatant]:
        return [each for each in self if each.aboard == craft.id and not self.fate(each)]

    def targets(self, who: Combatant) -> list[Combatant]:
        """Nobody inside another craft can be picked out, unless it is a bike or is disabled."""
        shut = [c.id for c in self if self.profile(c).scale > 1 and not self.is_down(c)]
        others = (c for c in super().targets(who) if c.id != who.aboard and not c.has("stasis"))
        found = [c for c in others if c.aboard == who.aboard or c.aboard not in shut]
        return sorted(found, key=lambda each: (each.hostile == who.hostile, self.is_down(each)))

    def adjustments(self, who: Combatant, target: Target) -> list[tuple[str, int]]:
        found = _passing(who)
        return [(name, a.amount) for name, a in found if a.target is target and not a.when]

    def _edges(self, who: Combatant, *targets: Target) -> list[tuple[str, Adjust]]:
        found = [*self.profile(who).tally.of(Adjust), *_passing(who)]
        return [(source, each) for source, each in found if each.when and each.target in targets]

    def situational(self, who: Combatant, *targets: Target) -> list[str]:
        return [f"{each} ({source})" for source, each in self._edges(who, *targets)]

    def edge(self, who: Combatant, target: Target, against: str) -> int:
        """What its situational bonuses come to against poison, say."""
        return sum(each.amount for _, each in self._edges(who, target) if against in each.when)

    def total(self, who: Combatant, target: Target) -> Explained:
        total = Explained.of((target.label, self.profile(who).totals.get(target, 5)))
        if who.has("mind-blasted") and target in MENTAL:
            total = total.brought_to(1, "Intellect Blaster")
        return total.plus(*self.adjustments(who, target))

    def speed(self, who: Combatant) -> int:
        full = self.profile(who).totals[Stat.SPEED]
        return (full, full // 2, 0)[min(2, who.has("crippled-movement"))]

    def strain(self, who: Combatant) -> int:
        """On every roll of a Colony."""
        life = self.life(who)
        return -((life.maximum - life.current) // 10) * bool(self.profile(who).traits["colony"])

    def save_check(self, who: Combatant, save: Save, modifier: int = 0) -> SaveCheck:
        return SaveCheck(self.total(who, save).value + modifier + self.strain(who))

    def save_odds(self, who: Combatant, save: Save, modifier: int = 0) -> Fraction:
        if who.has("mind-blank") and save in MENTAL:
            return Fraction(1)
        return self.save_check(who, save, modifier).odds

    def skill_check(self, who: Combatant, skill: str, modifier: int = 0) -> SkillCheck:
        modifier += self.strain(who) - ("hangover" in self.afflictions(who))
        return SkillCheck(self.profile(who).ranks[skill] + modifier)

    def saves(self, who: Combatant, save: Save, against: str, modifier: int = 0) -> bool:
        if who.has("mind-blank") and save in MENTAL:
            self.say(f"{who} needs no {save.label} save {against}, with a blank mind.", who)
            return True
        dice = self.dice(who, f"{save.label} save")
        passed, story, _ = self.save_check(who, save, modifier).roll(dice)
        self.remove_conditions(who, "bonus-to-save")
        verdict = "passes" if passed else "fails"
        self.say(f"{who} {verdict} a {save.label} save {against}: {story}.", who)
        return passed

    def withstands(self, who: Combatant, sort: str, danger: str) -> bool:
        edge = self.edge(who, Save.TOUGHNESS, sort)
        return self.saves(who, Save.TOUGHNESS, f"against {danger}", edge)

    def manages(self, who: Combatant, skill: str, modifier: int = 0) -> bool:
        name = skill_name(skill, self.content)
        passed, story, _ = self.skill_check(who, skill, modifier).roll(self.dice(who, name))
        self.say(f"{who} {'passes' if passed else 'fails'} at {name}: {story}.", who)
        return passed

    def afflictions(self, who: Combatant) -> list[str]:
        """The book's poisons, injuries and so on. A character's are kept on its sheet."""
        if who.character:
            return [*self.roster.people[who.character].situation.conditions]
        return [key for key in who.conditions if key in CONDITIONS]

    def ailing(self, who: Combatant, *kinds: str) -> list[Condition]:
        return [CONDITIONS[key] for key in self.afflictions(who) if CONDITIONS[key].kind in kinds]

    def afflict(self, who: Combatant, condition: Condition, count: int = 1) -> None:
        """A maximum that falls takes no hit points with it, beyond those that are over it."""
        has = self.afflictions(who)
        if condition.key in has and not condition.repeats:
            return
        self.cure(
            who, [k for k in has if condition.family and CONDITIONS[k].family == condition.family]
        )
        if who.character:
            points = self.life(who).current
            self.roster.apply(Change("condition", who.character, condition.key, count))
            self.set_life(who, points)
        else:
            self.add_condition(who, condition.key, count)
        self.say_openly(who, f"{who} now has {condition.name}{f' ×{count}' * (count > 1)}.")

    def cure(self, who: Combatant, keys: Iterable[str]) -> None:
        for key in keys:
            if who.character:
                self.roster.apply(Change("condition", who.character, key, -1))
            self.remove_conditions(who, key)

    def becomes(self, who: Combatant, state: str, turns: int = 0, count: int = 1) -> None:
        self.add_condition(who, state, count, turns)
        how_long = f", for {counted(turns, 'turn')}" * bool(turns)
        self.say_openly(
            who, f"{who}: {self.condition_name(state)}{f' ×{count}' * (count > 1)}{how_long}."
        )

    def condition_name(self, condition: str) -> str:
        return (
            CONDITIONS[condition].name
            if condition in CONDITIONS
            else super().condition_name(condition)
        )
