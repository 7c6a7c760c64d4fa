"""Rolling the dice that a build leaves out, and noting which results came from elsewhere."""

from rules.dice import KeptDice
from rules.errors import Fault, Invalid
from rules.game import Situation
from rules.machinations.catalogues import Content
from rules.machinations.character.build import Build, Companion, class_of
from rules.machinations.character.companions import HIT_DIE
from rules.machinations.character.origin import Origin
from rules.machinations.character.sheet import Sheet
from rules.machinations.content.ability_methods import METHODS, TYPED
from rules.machinations.content.effects import Pick
from rules.machinations.content.stats import Ability
from rules.machinations.content.witch_marks import mark_rolled
from rules.parsing import Json


def complete(
    build: Build,
    situation: Situation,
    content: Content,
    dice: KeptDice,
    played: Build | None = None,
) -> Build:
    """Return the build with its abilities, hit dice, witch-mark and companions' dice rolled.

    `played` is its last form that saw play, whose rolls and recorded Constitution are kept.
    """
    chosen = class_of(build, content)
    method, abilities = _abilities(build, dice)
    levels = [chosen.level(number) for number in range(1, situation.level + 1)]
    rolled = [dice.once(f"level {n.number}", n.hit_die)[0] for n in levels if n.hit_die]
    mark = ""
    if chosen.psychic:
        mark = mark_rolled(dice.once("witch-mark", 100)[0], content.witch_marks).key
    if played and played.class_ == build.class_:  # What it rolled stands, if the tables change.
        if "hit points" not in played.typed:
            rolled = [*played.hit_rolls, *rolled[len(played.hit_rolls) :]][: len(rolled)]
        if mark and played.witch_mark and "witch-mark" not in played.typed:
            mark = played.witch_mark
    hit_rolls = [*build.hit_rolls, *rolled[len(build.hit_rolls) :]]
    marked = build.model_copy(update={"witch_mark": build.witch_mark or mark})
    picks, rolled_picks = _picks(Origin(marked, content), dice)
    typed = {
        "abilities": method == TYPED,
        "hit points": hit_rolls != rolled,
        "witch-mark": build.witch_mark not in ("", mark) or picks != picks | rolled_picks,
    }
    build = marked.model_copy(
        update={
            "method": method,
            "abilities": abilities,
            "hit_rolls": hit_rolls,
            "picks": picks,
            "typed": [what for what, was_typed in typed.items() if was_typed],
        }
    )

    sheet = Sheet(build, situation, content)
    recorded = played.constitution_by_level if played else []
    constitution = [sheet.abilities[Ability.CONSTITUTION].value] * situation.level
    forbidden = sheet.training.forbidden
    companions = {companion.key: companion.build for companion in sheet.companions}
    return build.model_copy(
        update={
            "constitution_by_level": [*recorded, *constitution][: situation.level - 1],
            # M8: the points in a skill that the witch-mark rules out come back.
            "skills": {key: n for key, n in build.skills.items() if key not in forbidden},
            "companions": {
                key: _with_hit_rolls(key, companion, dice, played)
                for key, companion in (companions | build.companions).items()
            },
        }
    )


def as_typed_in(build: Json) -> Json:
    """Return a build whose rolls all count as typed in, so that no new dice replace them."""
    rolled = ["abilities", "hit points", *(["witch-mark"] if build["witch_mark"] else [])]
    return build | {"method": TYPED, "typed": rolled}


def _abilities(build: Build, dice: KeptDice) -> tuple[str, dict[Ability, int]]:
    """Return the rolling method and the scores. Refuse scores that its dice did not give."""
    key = build.method or (TYPED if build.abilities else "normal")
    if key not in METHODS and key != TYPED:
        known = ", ".join(method.key for method in METHODS)
        raise Invalid(Fault("method", f"The rolling method is one of {known} or {TYPED}."))
    if key == TYPED:
        return key, build.abilities
    method = METHODS[key]
    scores = method.scores(dice)
    if not build.abilities:
        return key, dict(zip(Ability, scores, strict=True))
    given = [build.abilities.get(ability, 0) for ability in Ability]
    if given != scores and (method.in_order or sorted(given) != sorted(scores)):
        how = "in that order" if method.in_order else "each used once"
        listed = ", ".join(map(str, scores))
        raise Invalid(Fault("abilities", f"{method.name} mode rolled {listed}, {how}."))
    return key, build.abilities


def _picks(origin: Origin, dice: KeptDice) -> tuple[dict[str, str], dict[str, str]]:
    """Return the answers to the questions that are still asked, and those that the dice gave."""
    build = origin.build
    given = {key: build.picks[key] for key, _, _ in origin.questions if build.picks.get(key)}
    rolled = {
        pick.key: pick.options[dice.once(pick.key, len(pick.options))[0] - 1].key
        for _, pick in origin.marked.of(Pick)
        if pick.rolled
    }
    return rolled | given, rolled


def _with_hit_rolls(
    key: str, companion: Companion, dice: KeptDice, played: Build | None
) -> Companion:
    """Return the companion with a kept roll for each Hit Die. Those that saw play stand."""
    count = min(1 + companion.boosts.get("hit-dice", 0), 100)
    rolls = [dice.once(f"{key} die {number}", HIT_DIE)[0] for number in range(1, count + 1)]
    stand = played.companions[key].hit_rolls if played and key in played.companions else []
    return companion.model_copy(update={"hit_rolls": [*stand, *rolls[len(stand) :]][:count]})
