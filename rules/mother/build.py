"""A character as it is stored, and the rolling of what it leaves to the dice (H1)."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from typing import Annotated, Literal, cast

from pydantic import AfterValidator, Field

from rules.catalogue import Catalogue, Entry
from rules.dice import KeptDice
from rules.errors import Fault
from rules.mother.traits import ASSETS, LIABILITIES, SELF_IMPROVEMENT
from rules.parsing import AnyCase, Document, Key, Whole

ABILITIES = ("accuracy", "intellect", "physique")
ENDURANCE = "endurance"
POINTS = 5
ROLL = "roll"
"""Stands in a list of assets or liabilities for one that the server is to roll."""

Ability = Annotated[Literal["accuracy", "intellect", "physique"], AnyCase]
_KEYS = {each.name.lower(): each.key for each in LIABILITIES}
Liability = Annotated[Key, AfterValidator(lambda typed: _KEYS.get(typed, typed))]


class Options(Document):
    starting_xp: Annotated[Whole, Field(ge=0, le=100_000)] = 0
    free_assets: Annotated[Whole, Field(ge=0, le=10)] = 0
    rolled: bool = False
    """Players roll their liabilities and Mother's free assets, instead of choosing."""


class Build(Document):
    version: Literal[1] = 1
    abilities: dict[Ability, Annotated[Whole, Field(ge=1, le=99)]] = {}
    liabilities: Annotated[list[Liability], Field(max_length=20)] = []
    assets: Annotated[list[Key], Field(max_length=11)] = []
    """Those that were free at the start. A key repeats for each time that it is taken."""
    overcome: Annotated[list[Liability], Field(max_length=20)] = []
    """The liability that each Self-Improvement cancels, in order."""
    advances: Annotated[list[Key], Field(max_length=500)] = []
    """What XP has bought, in order: an ability, `endurance` or an asset."""

    # The server fills these in and ignores what it is sent.
    terms: Options = Options()
    rolled: list[Key] = []

    @property
    def free_assets(self) -> int:
        return self.terms.free_assets + (len(self.liabilities) > 1)

    def limit(self, asset: str) -> int | None:
        return len(self.liabilities) if asset == SELF_IMPROVEMENT else ASSETS[asset].most

    def points(self, ability: str) -> int:
        return self.abilities.get(cast(Ability, ability), 1)


def _cast(
    picks: list[str], table: Catalogue[Entry], limit: Callable[[str], int | None], dice: KeptDice
) -> tuple[list[str], list[str]]:
    """The picks with each `ROLL` filled in, and those of them that the dice gave.

    A character's d20s make one sequence for good, so asking again never rolls again.
    """
    wanted = picks.count(ROLL)
    chosen = Counter(key for key in picks if key != ROLL)
    results: list[str] = []
    rolled: list[str] = []
    for at in count(1):
        label = f"{table.title} {at}"
        if len(results) == len(table) or not (wanted or f"{label} 1d20" in dice.kept):
            break
        key = list(table)[dice.once(label, 20)[0] - 1].key
        if results.count(key) == limit(key):
            continue
        results.append(key)
        if rolled.count(key) < chosen[key]:
            rolled.append(key)
        elif wanted:
            rolled.append(key)
            wanted -= 1
    return sorted((chosen | Counter(rolled)).elements()), rolled


def complete(build: Build, terms: Options, dice: KeptDice) -> Build:
    liabilities, by_dice = _cast(build.liabilities or [ROLL], LIABILITIES, lambda key: 1, dice)
    withdrawn = build.terms.free_assets - terms.free_assets
    build = build.model_copy(update={"liabilities": liabilities, "terms": terms})
    assets, rolled = _cast(build.assets, ASSETS, build.limit, dice)
    room = build.free_assets - len(assets)
    if terms.rolled and (owed := min(room, terms.free_assets - len(rolled))) > 0:
        assets, rolled = _cast([*assets, *[ROLL] * owed], ASSETS, build.limit, dice)
    for _ in range(min(withdrawn, -room, len(rolled))):  # What the dice gave, Mother can take back.
        assets.remove(rolled.pop())
    abilities = {ability: build.points(ability) for ability in ABILITIES}
    return build.model_copy(
        update={"abilities": abilities, "assets": assets, "rolled": by_dice + rolled}
    )


def faults(build: Build) -> Iterator[Fault]:
    if (spent := sum(map(build.points, ABILITIES))) > POINTS:
        yield Fault("abilities", f"The abilities share {POINTS} points, not {spent}.")
    for key, times in Counter(key for key in build.liabilities if key != ROLL).items():
        if key not in LIABILITIES:
            yield Fault("liabilities", f"There is no liability called “{key}”.")
        elif times > 1:
            yield Fault("liabilities", f"{LIABILITIES[key].name} can be taken only once.")
    if len(build.assets) > build.free_assets:
        way_out = " A second liability earns one." * (len(build.liabilities) < 2)
        said = f"That is {len(build.assets)} of {build.free_assets} free assets.{way_out}"
        yield Fault("assets", said)
    bought = [key for key in build.advances if key not in (*ABILITIES, ENDURANCE)]
    held = Counter([*(key for key in build.assets if key != ROLL), *bought])
    for key, times in held.items():
        if key not in ASSETS:
            yield Fault("assets", f"There is no asset called “{key}”.")
        elif times > (most := build.limit(key) or times):
            limit = "once" if most == 1 else f"{most} times"
            yield Fault("assets", f"{ASSETS[key].name} can be taken at most {limit}.")
    if len(build.overcome) > held[SELF_IMPROVEMENT]:
        yield Fault("overcome", "Each liability that is overcome takes a Self-Improvement.")
    if Counter(build.overcome) - Counter(build.liabilities):
        yield Fault("overcome", "Only a liability that you have can be overcome, and only once.")


def unrolled(build: Build) -> Iterator[Fault]:
    """Where Mother wants dice, and the player chose."""
    rolled_assets = sum(key in ASSETS for key in build.rolled)
    if not {*build.liabilities} <= {*build.rolled}:
        yield Fault("liabilities", "In this campaign, starting liabilities are rolled.")
    if rolled_assets < build.terms.free_assets:
        yield Fault("assets", "In this campaign, starting assets are rolled.")


def retractions(before: Build, after: Build) -> Iterator[Fault]:
    kept = {
        "abilities": all(after.points(each) >= before.points(each) for each in ABILITIES),
        "liabilities": after.liabilities == before.liabilities,
        "assets": after.assets == before.assets,
        "overcome": after.overcome[: len(before.overcome)] == before.overcome,
        "advances": after.advances[: len(before.advances)] == before.advances,
    }
    for field in (field for field, is_kept in kept.items() if not is_kept):
        yield Fault(
            field, f"After a first session, only Mother can change earlier choices ({field})."
        )
