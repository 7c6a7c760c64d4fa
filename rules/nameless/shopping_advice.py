"""What one of the GM's wares would change for a character, and whether it is worth buying."""

from functools import cached_property
from typing import NamedTuple

from rules.nameless.check_planning import ATTACKS, CLOSE, Tool, is_attack_skill, tools
from rules.nameless.goods import Goods
from rules.nameless.sheet import Sheet
from rules.parsing import parse
from rules.shopping import advice
from rules.shopping.advice import Advice, Comparison, ForSale, Need, differing, number_change

PROTECTION = ("armor", "padding", "brawn")


class Use(NamedTuple):
    """A weapon or a tool in a character's hands, with the skill that it is used with."""

    tool: Tool
    skill: str
    check: int
    """The number to roll or less, before the enemy's Defence (N14)."""


class Adviser(advice.Adviser[Sheet]):
    """Judges a weapon or a tool by the check that the character would make with it."""

    def compare_goods(self, ware: ForSale) -> Comparison | None:
        goods = parse(Goods, ware.goods)
        is_unknown = goods.skill in self.sheet.content.unlisted and not self._rating(goods.skill)
        if goods.feet or is_unknown or not (goods.skill or goods.damage):
            return None
        old, new = self._old_and_new(ware.name, goods)
        if not self._attacks(new.skill):
            changes = [number_change(self._name(new.skill), old.check, new.check)]
        else:
            changes = [
                number_change("Attack", old.check, new.check),
                number_change("Damage", old.tool.modifier, new.tool.modifier, "{:+}"),
            ]
        return Comparison(old.tool.name, differing(*changes))

    def advise(self, ware: ForSale) -> Advice | None:
        """Advise as in any game, except that protection is an upgrade."""
        found = super().advise(ware)
        protects = any(target in PROTECTION and amount > 0 for target, amount in ware.modifiers)
        return found._replace(need=Need.UPGRADE) if found and protects else found

    def advise_goods(self, ware: ForSale) -> Advice | None:
        goods = parse(Goods, ware.goods)
        if self.owned(ware.name):
            return None
        if goods.feet:
            if goods.skill and not self._rating(goods.skill):
                return None
            return Advice(Need.USEFUL, f"Catches everyone within {goods.feet:,} ft.", "blast")
        old, new = self._old_and_new(ware.name, goods)
        if new.check <= old.check or not self._rating(new.skill):
            return self.advise_effects(ware)
        reason = f"Goes with your {self._name(new.skill)} {self._rating(new.skill)}."
        if self._attacks(new.skill):
            return Advice(Need.UPGRADE, reason, "weapon", new.check - old.check)
        return Advice(Need.USEFUL, reason, new.skill, new.check - old.check)

    def _old_and_new(self, name: str, goods: Goods) -> tuple[Use, Use]:
        """Return the best that the character can do now at a ware's job, and do with the ware."""
        skills = [goods.skill] if goods.skill else ATTACKS
        uses = [self._use(Tool(name, goods.damage, self._attacks(each)), each) for each in skills]
        new = max(uses, key=lambda each: each.check)
        return self._best_attack if self._attacks(new.skill) else self._best_use(new.skill), new

    @cached_property
    def _best_attack(self) -> Use:
        skills = (each.entry for each in self.sheet.me.skills)
        own = [each.key for each in skills if each.is_homebrew and each.defences]
        return self._best_use(*ATTACKS, *own)

    def _best_use(self, *skills: str) -> Use:
        """Return the best check in any of these skills, with what the character has."""
        uses = [
            self._use(tool, skill)
            for skill in skills
            for tool in tools(self.sheet, self.sheet.me, skill)
        ]
        return max(uses, key=lambda each: each.check, default=self._use(Tool("", 0), skills[0]))

    def _use(self, tool: Tool, skill: str) -> Use:
        brawn = self.sheet.me.brawn.value if tool.is_weapon and skill in CLOSE else 0
        return Use(tool, skill, self._rating(skill) + tool.modifier + brawn)

    def _rating(self, skill: str) -> int:
        """Return the character's Rating in a skill: in its best subject, if it has subjects."""
        ratings = self.sheet.me.skills
        return max((each.total.value for each in ratings if each.entry.key == skill), default=0)

    def _attacks(self, skill: str) -> bool:
        return is_attack_skill(self.sheet.content, skill)

    def _name(self, skill: str) -> str:
        return self.sheet.content.skills[skill].name
