"""Complete, legal, random characters."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from rules.dice import KeptDice, Roller, choose
from rules.game import Situation
from rules.machinations.character import legality
from rules.machinations.character.build import Build
from rules.machinations.character.build_rolls import complete
from rules.machinations.character.companions import TEACHABLE, CompanionSheet
from rules.machinations.character.sheet import Sheet
from rules.machinations.content.ability_methods import METHODS
from rules.machinations.content.appearance import roll_appearance
from rules.machinations.content.classes import CLASSES
from rules.machinations.content.powers import POWERS
from rules.machinations.content.races import roll_trait, roll_trait_count
from rules.machinations.content.skills import SKILLS, Category, Skill
from rules.machinations.content.stats import Ability
from rules.machinations.equipment.armoury import ARMOUR, CLOSE_WEAPONS, FORCEFIELDS, RANGED_WEAPONS
from rules.machinations.equipment.gear import GEAR, Ware
from rules.money import coins
from rules.parsing import Json

PRIZED = {
    "expert": (Ability.DEXTERITY, Ability.INTELLIGENCE, Ability.WISDOM, Ability.CHARISMA),
    "killer": (Ability.CONSTITUTION, Ability.STRENGTH, Ability.DEXTERITY, Ability.WISDOM),
    "psion": (Ability.WISDOM, Ability.INTELLIGENCE, Ability.CONSTITUTION, Ability.CHARISMA),
    "scholar": (Ability.INTELLIGENCE, Ability.WISDOM, Ability.DEXTERITY, Ability.CONSTITUTION),
}
"""Where each class puts its best scores, when the method lets it."""
SUBJECTS = {
    "lore": ("dead empires", "racing ships", "space bees", "royal gossip"),
    "make": ("ray guns", "cocktails", "forgeries", "jewellery"),
    "perform": ("theremin", "torch songs", "knife juggling", "zero-g dance"),
}
ESSENTIALS = ("clothing", "personal-communicator", "space-suit", "first-aid-kit", "backpack")
TRIES = 50
"""How often an illegal roll is made again (M28) before that choice is left as it is."""


def arranged(class_key: str, scores: Iterable[int]) -> dict[Ability, int]:
    order = dict.fromkeys([*PRIZED[class_key], *Ability])
    return dict(zip(order, sorted(scores, reverse=True), strict=False))


def random_skills(build: Build, situation: Situation, roll: Roller) -> Build:
    """Spend whatever skill points are left."""
    return _fill(build, situation, roll, _next_skill)


def random_traits(build: Build, situation: Situation, roll: Roller) -> Build:
    """Roll a new set of traits, and place their penalties on the highest scores."""
    build = build.model_copy(update={"traits": {}, "penalties": {}, "light_body": 0, "race": ""})
    wanted = roll_trait_count(roll)
    for _ in range(TRIES):
        if sum(build.traits.values()) == wanted:
            break
        tried = build.model_copy(update={"traits": _plus(build.traits, roll_trait(roll))})
        origin = Sheet(tried, situation).origin
        placed: Counter[Ability] = Counter()
        for _ in range(origin.penalties_owed - 1):
            others = (ability for ability in Ability if ability is not Ability.CHARISMA)
            placed[max(others, key=lambda a: build.abilities.get(a, 10) - 8 * placed[a])] += 1
        tried = tried.model_copy(update={"penalties": dict(placed)})
        broken = {fault.field for fault in legality.faults(Sheet(tried, situation))}
        if not broken & {"traits", "penalties"}:
            build = tried
    return build


def random_build(class_key: str, method: str, situation: Situation, dice: KeptDice) -> Build:
    roll = dice.roll
    scores = METHODS[method].scores(dice)
    as_rolled = dict(zip(Ability, scores, strict=True))
    build = Build.model_validate(
        {
            "class": class_key,
            "class_save": choose(CLASSES[class_key].saves, roll),
            "method": method,
            "abilities": as_rolled if METHODS[method].in_order else arranged(class_key, scores),
            "appearance": roll_appearance(roll),
        }
    )
    build = complete(random_traits(build, situation, roll), situation, dice)
    answers = {
        key: choose(dict(options) or SUBJECTS["lore"], roll)
        for key, _, options in Sheet(build, situation).origin.questions
    }
    build = build.model_copy(update={"picks": answers | build.picks})
    for step in (_next_skill, _next_power, _next_for_companion):
        build = _fill(build, situation, roll, step)
    return complete(build, situation, dice)


def random_kit(sheet: Sheet, roll: Roller) -> list[Json]:
    """A gun, a blade, some protection and the basics, for less than any starting cash."""
    dearest = coins(200 if sheet.build.class_ == "killer" else 100)
    shelves: dict[str, list[Ware]] = {
        "ranged-weapon": [w for w in RANGED_WEAPONS if coins(50) <= w.price <= dearest],
        "close-weapon": [w for w in CLOSE_WEAPONS if w.price <= coins(20)],
        "armour": [w for w in ARMOUR if coins(50) <= w.price <= dearest],
        "forcefield": [w for w in FORCEFIELDS if w.price <= coins(50)],
    }
    return [
        *({"kind": kind, "base": choose(wares, roll).key} for kind, wares in shelves.items()),
        *({"kind": "gear", "base": GEAR[key].key} for key in ESSENTIALS),
    ]


Step = Callable[[Sheet, Roller], dict[str, Any] | None]
"""Proposes one more choice as an update to the build, or None when there is nothing to spend."""


def _fill(build: Build, situation: Situation, roll: Roller, step: Step) -> Build:
    sheet = Sheet(build, situation)
    failures = 0
    standing = set(legality.faults(sheet))
    while failures < TRIES and (update := step(sheet, roll)):
        tried = Sheet(sheet.build.model_copy(update=update), situation)
        is_legal = standing.issuperset(legality.faults(tried))
        sheet, failures = (tried, 0) if is_legal else (sheet, failures + 1)
    return sheet.build


def _plus(counts: dict[str, int], key: str) -> dict[str, int]:
    return counts | {key: counts.get(key, 0) + 1}


def _keys(skills: Iterable[Skill], roll: Roller) -> list[str]:
    return [
        skill.key
        if skill.specialities is None
        else f"{skill.key}:{choose(skill.specialities or SUBJECTS[skill.key], roll)}"
        for skill in skills
    ]


def _next_skill(sheet: Sheet, roll: Roller) -> dict[str, Any] | None:
    if sheet.skill_points_left <= 0:
        return None
    allowed = [skill for skill in SKILLS if skill.category in sheet.character_class.categories]
    signature = [s for s in allowed if s.category not in (Category.EVERYMAN, Category.GENERAL)]
    # Leaning towards what is already known makes specialists instead of dabblers.
    menu = choose([[*sheet.build.skills], _keys(signature, roll), _keys(allowed, roll)], roll)
    return {"skills": _plus(sheet.build.skills, choose(menu or _keys(signature, roll), roll))}


def _next_power(sheet: Sheet, roll: Roller) -> dict[str, Any] | None:
    most = min(sheet.power_points_left, sheet.level)
    menu = [power.key for power in POWERS if power.level <= most and power not in sheet.powers]
    return {"powers": [*sheet.build.powers, choose(menu, roll)]} if menu else None


def _next_for_companion(sheet: Sheet, roll: Roller) -> dict[str, Any] | None:
    for companion in sheet.companions:
        if wanted := _companion_menu(companion):
            part, menu = wanted
            grown = {part: _plus(getattr(companion.build, part), choose(menu, roll))}
            build = companion.build.model_copy(update=grown)
            return {"companions": sheet.build.companions | {companion.key: build}}
    return None


def _companion_menu(companion: CompanionSheet) -> tuple[str, Iterable[str]] | None:
    if companion.free_traits_left > 0:
        return "traits", sorted(companion.breed.traits)
    if companion.boosts_left > 0:
        return "boosts", companion.breed.boosts
    if companion.skill_points_left > 0:
        return "skills", [skill.key for skill in TEACHABLE]
    return None
