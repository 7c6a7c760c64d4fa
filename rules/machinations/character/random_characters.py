"""Complete, legal, random characters."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from rules.dice import KeptDice, Roller, choose
from rules.game import Situation
from rules.machinations.catalogues import Content
from rules.machinations.character import legality
from rules.machinations.character.build import Build
from rules.machinations.character.build_rolls import complete
from rules.machinations.character.companions import CompanionSheet
from rules.machinations.character.origin import Origin
from rules.machinations.character.sheet import Sheet
from rules.machinations.content.ability_methods import METHODS
from rules.machinations.content.appearance import roll_appearance
from rules.machinations.content.classes import CharacterClass
from rules.machinations.content.races import roll_trait, roll_trait_count
from rules.machinations.content.skills import Category, Skill
from rules.machinations.content.stats import Ability
from rules.money import coins
from rules.parsing import Json

SUBJECTS = {
    "lore": ("dead empires", "racing ships", "space bees", "royal gossip"),
    "make": ("ray guns", "cocktails", "forgeries", "jewellery"),
    "perform": ("theremin", "torch songs", "knife juggling", "zero-g dance"),
}
ESSENTIALS = ("clothing", "personal-communicator", "space-suit", "first-aid-kit", "backpack")
TRIES = 50
"""How often an illegal roll is made again (M28) before that choice is left as it is."""


def arrange_scores(chosen: CharacterClass, scores: Iterable[int]) -> dict[Ability, int]:
    """Return the scores by ability, with the highest where the class needs them."""
    order = dict.fromkeys([*chosen.best_abilities, *Ability])
    return dict(zip(order, sorted(scores, reverse=True), strict=False))


def random_skills(sheet: Sheet, roll: Roller) -> Build:
    """Return the build with whatever skill points are left spent at random."""
    return _make_choices(sheet, roll, _next_skill).build


def random_traits(sheet: Sheet, roll: Roller) -> Build:
    """Return the build with newly rolled traits, and their penalties on its highest scores."""
    build = sheet.build.model_copy(
        update={"traits": {}, "penalties": {}, "light_body": 0, "race": ""}
    )
    wanted = roll_trait_count(roll)
    for _ in range(TRIES):
        if sum(build.traits.values()) == wanted:
            break
        if (key := roll_trait(roll)) in sheet.content.traits.unlisted:
            continue
        tried = build.model_copy(update={"traits": _with_one_more(build.traits, key)})
        origin = Origin(tried, sheet.content)
        placed: Counter[Ability] = Counter()
        for _ in range(origin.penalties_owed - 1):
            others = (ability for ability in Ability if ability is not Ability.CHARISMA)
            placed[max(others, key=lambda a: build.abilities.get(a, 10) - 8 * placed[a])] += 1
        tried = tried.model_copy(update={"penalties": dict(placed)})
        broken = {fault.field for fault in legality.faults(sheet.with_build(tried))}
        if not broken & {"traits", "penalties"}:
            build = tried
    return build


def random_build(
    class_key: str, method: str, situation: Situation, content: Content, dice: KeptDice
) -> Build:
    """Return a complete, legal build of this class, with every choice made at random."""
    chosen = content.classes[class_key]
    roll = dice.roll
    scores = METHODS[method].scores(dice)
    as_rolled = dict(zip(Ability, scores, strict=True))
    build = Build.model_validate(
        {
            "class": class_key,
            "class_save": choose(chosen.saves, roll),
            "method": method,
            "abilities": as_rolled if METHODS[method].in_order else arrange_scores(chosen, scores),
            "appearance": roll_appearance(roll),
        }
    )
    build = random_traits(Sheet(build, situation, content), roll)
    build = complete(build, situation, content, dice)
    answers = {
        key: choose(dict(options) or SUBJECTS["lore"], roll)
        for key, _, options in Origin(build, content).questions
    }
    build = build.model_copy(update={"picks": answers | build.picks})
    sheet = Sheet(build, situation, content)
    for step in (_next_skill, _next_power, _next_for_companion):
        sheet = _make_choices(sheet, roll, step)
    return complete(sheet.build, situation, content, dice)


def random_kit(sheet: Sheet, roll: Roller) -> list[Json]:
    """Return a gun, a blade, some protection and the basics, for less than any starting cash."""
    dearest = coins(200 if sheet.build.class_ == "killer" else 100)
    budgets = {
        "ranged-weapon": (coins(50), dearest),
        "close-weapon": (0, coins(20)),
        "armour": (coins(50), dearest),
        "forcefield": (0, coins(50)),
    }
    shelves = sheet.content.wares.shelves
    kit = [
        {"kind": kind, "base": choose(wares, roll).key}
        for kind, (least, most) in budgets.items()
        if (wares := [each for each in shelves[kind] if least <= each.price <= most])
    ]
    basics = (key for key in ESSENTIALS if key not in shelves["gear"].unlisted)
    return [*kit, *({"kind": "gear", "base": key} for key in basics)]


Step = Callable[[Sheet, Roller], dict[str, Any] | None]
"""Proposes one more choice as an update to the build, or None when there is nothing to spend."""


def _make_choices(sheet: Sheet, roll: Roller, step: Step) -> Sheet:
    """Return the sheet after making `step`'s choices, leaving out any that breaks a rule."""
    failures = 0
    standing = set(legality.faults(sheet))
    while failures < TRIES and (update := step(sheet, roll)):
        tried = sheet.with_build(sheet.build.model_copy(update=update))
        if standing.issuperset(legality.faults(tried)):
            sheet = tried
            failures = 0
        else:
            failures += 1
    return sheet


def _with_one_more(counts: dict[str, int], key: str) -> dict[str, int]:
    """Return the counts with 1 added to this key."""
    return counts | {key: counts.get(key, 0) + 1}


def _skill_keys(skills: Iterable[Skill], roll: Roller) -> list[str]:
    """Return each skill's key, with a random subject for one that needs it."""
    keys = []
    for skill in skills:
        if skill.specialities is None:
            keys.append(skill.key)
        else:
            subjects = skill.specialities or SUBJECTS.get(skill.key, SUBJECTS["lore"])
            keys.append(f"{skill.key}:{choose(subjects, roll)}")
    return keys


def _next_skill(sheet: Sheet, roll: Roller) -> dict[str, Any] | None:
    """Propose one more skill point, or None if none is left."""
    if sheet.skill_points_left <= 0:
        return None
    allowed = [
        skill
        for skill in sheet.content.skills
        if skill.category in sheet.character_class.categories
    ]
    signature = [s for s in allowed if s.category not in (Category.EVERYMAN, Category.GENERAL)]
    # Leaning towards what is already known makes specialists instead of dabblers.
    menu = choose(
        [[*sheet.build.skills], _skill_keys(signature, roll), _skill_keys(allowed, roll)], roll
    )
    menu = menu or _skill_keys(signature or allowed, roll)
    return {"skills": _with_one_more(sheet.build.skills, choose(menu, roll))} if menu else None


def _next_power(sheet: Sheet, roll: Roller) -> dict[str, Any] | None:
    """Propose one more power, or None if it can learn none."""
    most = min(sheet.power_points_left, sheet.level)
    menu = [
        power.key
        for power in sheet.content.powers
        if power.level <= most and power not in sheet.powers
    ]
    return {"powers": [*sheet.build.powers, choose(menu, roll)]} if menu else None


def _next_for_companion(sheet: Sheet, roll: Roller) -> dict[str, Any] | None:
    """Propose one more trait, boost or skill point for a companion, or None."""
    for companion in sheet.companions:
        part, menu = _companion_menu(companion, sheet.content)
        if menu:
            grown = {part: _with_one_more(getattr(companion.build, part), choose(menu, roll))}
            build = companion.build.model_copy(update=grown)
            return {"companions": sheet.build.companions | {companion.key: build}}
    return None


def _companion_menu(companion: CompanionSheet, content: Content) -> tuple[str, Sequence[str]]:
    """Return the next part of a companion that has points to spend, with its options."""
    if companion.free_traits_left > 0:
        return "traits", sorted(set(companion.breed.traits) - content.traits.unlisted)
    if companion.boosts_left > 0:
        return "boosts", companion.breed.boosts
    if companion.skill_points_left > 0:
        return "skills", [skill.key for skill in companion.teachable_skills]
    return "", []
