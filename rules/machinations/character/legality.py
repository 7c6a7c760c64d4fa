"""The rules that a build must keep. Each check yields every fault that it finds."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from rules.catalogue import Catalogue, Entry
from rules.errors import Fault
from rules.game import HouseRules
from rules.machinations import house_rules
from rules.machinations.catalogues import Content
from rules.machinations.character.build import Build, Companion
from rules.machinations.character.origin import MOST_PENALTIES, PENALTY, Origin
from rules.machinations.character.sheet import Sheet
from rules.machinations.character.skill_ranks import skill_for, skill_name
from rules.machinations.content.ability_methods import METHODS
from rules.machinations.content.effects import Adjust, Grant, Pick, titled
from rules.machinations.content.stats import Ability, Stat
from rules.machinations.content.traits import Trait
from rules.wording import counted

MOST_REPEATS = 20


def faults(sheet: Sheet, method: str = "") -> list[Fault]:
    """Return every rule that the build breaks. `method` is the rolling method that it must use."""
    checks = {
        "class_save": _class_save_faults(sheet),
        "abilities": _ability_faults(sheet, method),
        "hit_rolls": _hit_roll_faults(sheet),
        "traits": trait_faults(sheet.build.traits, sheet.house_rules, sheet.content),
        "penalties": _penalty_faults(sheet),
        "picks": _pick_faults(sheet),
        "skills": _skill_faults(sheet),
        "powers": _power_faults(sheet),
        "companions": _companion_faults(sheet),
    }
    return [Fault(field, message) for field, messages in checks.items() for message in messages]


def unlisted_faults(sheet: Sheet) -> Iterator[Fault]:
    """Yield a fault for each choice that the campaign does not offer. They bind only a player."""
    build = sheet.build
    content = sheet.content
    companions = build.companions.values()
    chosen: list[tuple[str, Catalogue[Entry], Iterable[str]]] = [
        ("class", content.classes, [build.class_]),
        ("traits", content.traits, build.traits),
        ("picks", content.witch_marks, [build.witch_mark]),
        ("skills", content.skills, (key.partition(":")[0] for key in build.skills)),
        ("powers", content.powers, build.powers),
        ("companions", content.traits, (key for each in companions for key in each.traits)),
        ("companions", content.skills, (key for each in companions for key in each.skills)),
    ]
    for field, catalogue, keys in chosen:
        for entry in catalogue.among(catalogue.unlisted.intersection(keys)):
            yield Fault(field, f"{entry.name} is not on offer in this campaign.")


def most_picks(trait: Trait, switched_on: HouseRules) -> int:
    """Return how many times a trait can be picked (M5), with the house rule that repeats more."""
    numeric = any(
        isinstance(effect, Adjust | Grant)
        or (isinstance(effect, Pick) and any(option.effects for option in effect.options))
        for effect in trait.effects
    )
    if numeric and trait.most == 1 and house_rules.REPEAT_TRAITS.key in switched_on:
        return MOST_REPEATS
    return trait.most


def trait_faults(
    traits: Mapping[str, int], switched_on: HouseRules, content: Content
) -> Iterator[str]:
    """Yield a message for each trait that is unknown, over its limit, or in a bad combination."""
    for key, count in traits.items():
        if key not in content.traits:
            yield f"There is no trait called “{key}”. Pick traits, not their groups."
            continue
        trait = content.traits[key]
        if count > (most := most_picks(trait, switched_on)):
            times = "once" if most == 1 else f"{most} times"
            yield f"{trait.name} can be picked only {times} (ruling M5)."
        if trait.needs and not any(needed in traits for needed in trait.needs):
            names = " or ".join(content.traits[needed].name for needed in trait.needs)
            yield f"{trait.name} needs {names} first."
        for other in trait.excludes:
            if other in traits and (key < other or key not in content.traits[other].excludes):
                yield f"{trait.name} and {content.traits[other].name} cannot go together."


def race_faults(
    traits: Mapping[str, int], switched_on: HouseRules, content: Content
) -> Iterator[str]:
    """Yield each reason why no character, whatever its scores, could have these traits."""
    yield from trait_faults(traits, switched_on, content)
    classless = Build.model_construct(class_="", traits=dict(traits))
    owed = Origin(classless, content).penalties_owed
    if owed > (most := MOST_PENALTIES * len(Ability)):
        yield (
            f"These traits cost {owed} penalties, "
            f"and a character can bear at most {most} (ruling M3)."
        )


def _class_save_faults(sheet: Sheet) -> Iterator[str]:
    """Yield a message if the raised save is not one that the class may raise."""
    allowed = sheet.character_class.saves
    if sheet.build.class_save and sheet.build.class_save not in allowed:
        yield f"{sheet.class_name}s raise one of {', '.join(save.label for save in allowed)}."


def _ability_faults(sheet: Sheet, method: str) -> Iterator[str]:
    """Yield a message for missing scores, and for dice that the GM's method rules out."""
    build = sheet.build
    if missing := [ability.label for ability in Ability if ability not in build.abilities]:
        yield f"A score from 3 to 18 is needed for {', '.join(missing)}."
    if method and (build.method != method or build.typed):
        yield f"The GM has the app roll all of a character's dice, in {METHODS[method].name} mode."


def _hit_roll_faults(sheet: Sheet) -> Iterator[str]:
    """Yield a message for too many hit dice, and for each that is over its die."""
    rolled = [level for level in sheet.levels if level.hit_die]
    if len(sheet.build.hit_rolls) > len(rolled):
        yield (
            f"A level {sheet.level} {sheet.class_name} has rolled for hit points "
            f"{counted(len(rolled), 'time')}, not {len(sheet.build.hit_rolls)}."
        )
    for level, roll in zip(rolled, sheet.build.hit_rolls, strict=False):
        if roll > level.hit_die:
            yield f"Level {level.number} rolls a d{level.hit_die} for hit points, not {roll}."


def _penalty_faults(sheet: Sheet) -> Iterator[str]:
    """Yield a message for each misplaced penalty for extra traits, and a bad Light Body trade."""
    origin = sheet.origin
    build = sheet.build
    free_to_place = max(0, origin.penalties_owed - 1)
    elsewhere = sum(n for ability, n in build.penalties.items() if ability is not Ability.CHARISMA)
    if elsewhere > free_to_place or sum(build.penalties.values()) > origin.penalties_owed:
        yield (
            f"These traits cost {origin.penalties_owed} penalties. The first falls on Charisma, "
            f"which leaves {free_to_place} to place (ruling M3)."
        )
    for ability in Ability:
        if origin.penalties[ability] > MOST_PENALTIES:
            yield (
                f"Extra traits can take at most {PENALTY * MOST_PENALTIES} from {ability.label}. "
                "Place a penalty on another ability, or drop a trait (ruling M3)."
            )
        elif (score := origin.score_after_traits(ability).value) < 1:
            yield (
                f"These traits take {ability.label} to {score}. "
                "It cannot start below 1 (ruling M1)."
            )
    if build.light_body and "light-body" not in build.traits:
        yield "Only Light Body trades Constitution for Dexterity."
    elif (
        build.light_body
        and origin.score_after_traits(Ability.CONSTITUTION).value - build.light_body < 2
    ):
        yield "Light Body must leave at least 2 Constitution (ruling M8)."


def _pick_faults(sheet: Sheet) -> Iterator[str]:
    """Yield a message for a wrong witch-mark, and for each answer that is not on offer."""
    if sheet.build.witch_mark and not sheet.character_class.psychic:
        yield "Only a Psion has a witch-mark."
    elif sheet.build.witch_mark and not sheet.origin.mark:
        yield f"There is no witch-mark called “{sheet.build.witch_mark}”."
    for key, prompt, options in sheet.origin.questions:
        if options and sheet.build.picks.get(key, options[0][0]) not in dict(options):
            yield f"{prompt} Choose from {', '.join(dict(options))}."


def _skill_faults(sheet: Sheet) -> Iterator[str]:
    """Yield a message for each unknown, barred or over-ranked skill, and for overspending."""
    for key, points in sheet.build.skills.items():
        base = key.partition(":")[0]
        if not (skill := skill_for(key, sheet.content)):
            entry = sheet.content.skills.get(base)
            if entry and (subjects := entry.specialities) is not None:
                example = f"{base}:{subjects[0] if subjects else 'its subject'}"
                yield f"{entry.name} needs a speciality that it allows, as in “{example}”."
            else:
                yield f"There is no skill called “{key}”."
        elif skill.category not in sheet.skill_categories:
            yield (
                f"{skill.name} is a {skill.category.label} skill, "
                f"which {sheet.class_name}s cannot buy (ruling M13)."
            )
        elif (room := sheet.training.room(key)) is not None and points > room:
            name = skill_name(key, sheet.content, sheet.build)
            yield f"{name} has room for {room} points, free ranks counted (ruling M14)."
    yield from _adaptable_faults(sheet)
    if sheet.skill_points_left < 0:
        budget = sheet.stats[Stat.SKILL_POINTS].value
        spent = budget - sheet.skill_points_left
        yield f"{spent} skill points are spent, out of {budget} (ruling M13)."


def _adaptable_faults(sheet: Sheet) -> Iterator[str]:
    """Yield a message if more points are in Combat skills than Adaptable allows."""
    opened = sheet.skill_categories - {*sheet.character_class.categories}
    spent = sum(
        points
        for key, points in sheet.build.skills.items()
        if (skill := skill_for(key, sheet.content)) and skill.category in opened
    )
    if spent > (allowed := sheet.build.traits.get("adaptable", 0)):
        yield (
            f"Adaptable gives a {sheet.class_name} {counted(allowed, 'point')} for Combat skills, "
            f"and these take {spent} (ruling M13)."
        )


def _power_faults(sheet: Sheet) -> Iterator[str]:
    """Yield a message for each unknown, repeated or too high power, and for overspending."""
    for key, count in Counter(sheet.build.powers).items():
        power = sheet.content.powers.get(key)
        if not power:
            yield f"There is no power called “{key}”."
        elif count > 1:
            yield f"{power.name} is listed more than once."
        elif power.level > sheet.level:
            yield f"{power.name} has to wait until level {power.level} (ruling M16)."
    if sheet.powers and sheet.power_points_left < 0:
        if budget := sheet.stats[Stat.POWER_POINTS].value:
            spent = budget - sheet.power_points_left
            yield f"{spent} Power Points are spent, out of {budget} (ruling M16)."
        else:
            yield (
                "Only a Psion, or someone with the Psi Talent trait, can learn powers (ruling M15)."
            )


def _companion_faults(sheet: Sheet) -> Iterator[str]:
    """Yield a message for a companion with no skill behind it, and for each one's own faults."""
    for key in sheet.build.companions.keys() - {companion.key for companion in sheet.companions}:
        yield f"A companion needs a rank in Robotic Companion or Trained Animal, not “{key}”."
    for companion in sheet.companions:
        for fault in (*companion.faults, *trait_faults(companion.build.traits, (), sheet.content)):
            yield f"{companion.name}: {fault}"


def retractions(before: Build, after: Build) -> list[Fault]:
    """Return a fault for each part of a build that `after` takes back from `before`.

    Once a character has played, a player may only add to its build.
    """

    def has_shrunk(old: Mapping[str, int], new: Mapping[str, int]) -> bool:
        """Return whether any count is lower in `new` than in `old`."""
        return any(new.get(key, 0) < count for key, count in old.items())

    fixed = ("class_", "method", "abilities", "race", "traits", "penalties", "light_body")
    changed = {name: getattr(before, name) != getattr(after, name) for name in fixed} | {
        "witch_mark": before.witch_mark not in ("", after.witch_mark),
        "hit_rolls": before.hit_rolls != after.hit_rolls[: len(before.hit_rolls)],
        "class_save": before.class_save not in (None, after.class_save),
        "picks": not before.picks.items() <= after.picks.items(),
        "skills": has_shrunk(before.skills, after.skills),
        "powers": not {*before.powers} <= {*after.powers},
        "companions": any(
            has_shrunk(getattr(old, part), getattr(after.companions.get(key, Companion()), part))
            for key, old in before.companions.items()
            for part in ("boosts", "traits", "skills")
        ),
    }
    return [
        Fault(
            name.rstrip("_"),
            f"{titled(name.replace('_', ' ')).strip()}: once a character has played, "
            "only the GM can undo an earlier choice.",
        )
        for name, is_changed in changed.items()
        if is_changed
    ]
