"""A character as it is stored, and the rolling of what it leaves to the dice (H1)."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from typing import Annotated, Literal, TypeVar, cast

from pydantic import Field

from rules.catalogue import Catalogue, Entry
from rules.dice import KeptDice
from rules.errors import Fault
from rules.mother.catalogues import Content
from rules.mother.traits import SELF_IMPROVEMENT, Asset
from rules.parsing import AnyCase, Document, Key, Whole

ABILITIES = ("accuracy", "intellect", "physique")
ENDURANCE = "endurance"
POINTS = 5
ROLL = "roll"
"""Stands in a list of assets or liabilities for one that the server is to roll."""

Ability = Annotated[Literal["accuracy", "intellect", "physique"], AnyCase]
TABLE_DIE = 20


class Options(Document):
    """What Mother decides for the whole campaign. A build keeps those that it was made under."""

    starting_xp: Annotated[Whole, Field(ge=0, le=100_000)] = 0
    free_assets: Annotated[Whole, Field(ge=0, le=10)] = 0
    rolled: bool = False
    """Players roll their liabilities and Mother's free assets, instead of choosing."""


class Build(Document):
    """A character's choices, at creation and since."""

    version: Literal[1] = 1
    abilities: dict[Ability, Annotated[Whole, Field(ge=1, le=99)]] = {}
    liabilities: Annotated[list[Key], Field(max_length=20)] = []
    assets: Annotated[list[Key], Field(max_length=11)] = []
    """Those that were free at the start. A key repeats for each time that it is taken."""
    overcome: Annotated[list[Key], Field(max_length=20)] = []
    """The liability that each Self-Improvement cancels, in order."""
    advances: Annotated[list[Key], Field(max_length=500)] = []
    """What XP has bought, in order: an ability, `endurance` or an asset."""

    # The server fills these in and ignores what it is sent.
    terms: Options = Options()
    rolled: list[Key] = []

    @property
    def free_assets(self) -> int:
        """How many assets it starts with: Mother's, and one for a second liability."""
        return self.terms.free_assets + (1 if len(self.liabilities) > 1 else 0)

    def limit(self, asset: Asset) -> int | None:
        """Return how many times the asset can be taken, or None if there is no limit."""
        return len(self.liabilities) if asset.key == SELF_IMPROVEMENT else asset.most

    def points(self, ability: str) -> int:
        """Return the points placed in an ability at creation."""
        return self.abilities.get(cast(Ability, ability), 1)


E = TypeVar("E", bound=Entry)


def _kept_result(label: str, table: Catalogue[E], dice: KeptDice) -> str:
    """Return the key of what was once rolled under this label, or "" if nothing was."""
    if faces := dice.kept.get(f"{label} 1d{TABLE_DIE}"):
        return table.every_entry[faces[0] - 1].key
    return next((name.split()[-2] for name in dice.kept if name.startswith(f"{label}: ")), "")


def _new_result(label: str, table: Catalogue[E], left: list[E], dice: KeptDice) -> str:
    """Roll on the book's d20 table or, if the campaign has changed that, among what is `left`.

    Such a list can change again, so the roll is kept under its result's key too.
    """
    if len(table) == TABLE_DIE and not any(each.is_homebrew for each in table):
        dice.once(label, TABLE_DIE)
    else:
        face = dice.roll(len(left)) if len(left) > 1 else 1
        dice.kept[f"{label}: {left[face - 1].key} 1d{len(left)}"] = [face]
    return _kept_result(label, table, dice)


def _roll_picks(
    picks: list[str], table: Catalogue[E], limit: Callable[[E], int | None], dice: KeptDice
) -> tuple[list[str], list[str]]:
    """Return the picks with each `ROLL` filled in, and those of them that the dice gave.

    A character's rolls make one sequence for good, so asking again never rolls again.
    """
    wanted = picks.count(ROLL)
    chosen = Counter(key for key in picks if key != ROLL)
    results: list[str] = []
    rolled: list[str] = []
    for at in count(1):
        label = f"{table.title} {at}"
        if len(results) == TABLE_DIE:
            break
        if not (key := _kept_result(label, table, dice)):
            left = [each for each in table if results.count(each.key) != limit(each)]
            if not (wanted and left):
                break
            key = _new_result(label, table, left, dice)
        if key not in table or results.count(key) == limit(table[key]):
            continue
        results.append(key)
        if rolled.count(key) < chosen[key]:
            rolled.append(key)
        elif wanted:
            rolled.append(key)
            wanted -= 1
    return sorted((chosen | Counter(rolled)).elements()), rolled


def complete(build: Build, terms: Options, content: Content, dice: KeptDice) -> Build:
    """Return the build under these terms, with everything that it leaves to the dice rolled.

    A liability may be given by its name, which in two cases is nothing like its key.
    """
    keys = {each.name.lower(): each.key for each in content.liabilities}
    keys |= {each.key: each.key for each in content.liabilities.every_entry} | {ROLL: ROLL}
    chosen = [keys.get(typed, typed) for typed in build.liabilities]
    overcome = [keys.get(typed, typed) for typed in build.overcome]
    liabilities, by_dice = _roll_picks(chosen or [ROLL], content.liabilities, lambda entry: 1, dice)
    withdrawn = build.terms.free_assets - terms.free_assets
    build = build.model_copy(
        update={"liabilities": liabilities, "overcome": overcome, "terms": terms}
    )
    assets, rolled = _roll_picks(build.assets, content.assets, build.limit, dice)
    room = build.free_assets - len(assets)
    if terms.rolled and (owed := min(room, terms.free_assets - len(rolled))) > 0:
        assets, rolled = _roll_picks([*assets, *[ROLL] * owed], content.assets, build.limit, dice)
    for _ in range(min(withdrawn, -room, len(rolled))):  # What the dice gave, Mother can take back.
        assets.remove(rolled.pop())
    abilities = {ability: build.points(ability) for ability in ABILITIES}
    return build.model_copy(
        update={"abilities": abilities, "assets": assets, "rolled": by_dice + rolled}
    )


def _named(catalogue: Catalogue[Entry], key: str) -> str:
    """Return an entry's name for a fault, or only its key if it is not on offer."""
    return f"“{key}”" if key in catalogue.unlisted else catalogue[key].name


def faults(build: Build, content: Content) -> Iterator[Fault]:
    """Yield every rule that the build breaks."""
    if (spent := sum(map(build.points, ABILITIES))) > POINTS:
        yield Fault("abilities", f"The abilities share {POINTS} points, not {spent}.")
    for key, times in Counter(key for key in build.liabilities if key != ROLL).items():
        if key not in content.liabilities:
            yield Fault("liabilities", f"There is no liability called “{key}”.")
        elif times > 1:
            yield Fault(
                "liabilities", f"{_named(content.liabilities, key)} can be taken only once."
            )
    if len(build.assets) > build.free_assets:
        way_out = " A second liability earns one." if len(build.liabilities) < 2 else ""
        said = f"That is {len(build.assets)} of {build.free_assets} free assets.{way_out}"
        yield Fault("assets", said)
    bought = [key for key in build.advances if key not in (*ABILITIES, ENDURANCE)]
    held = Counter([*(key for key in build.assets if key != ROLL), *bought])
    for key, times in held.items():
        if key not in content.assets:
            yield Fault("assets", f"There is no asset called “{key}”.")
        elif times > (most := build.limit(content.assets[key]) or times):
            limit = "once" if most == 1 else f"{most} times"
            yield Fault("assets", f"{_named(content.assets, key)} can be taken at most {limit}.")
    if len(build.overcome) > held[SELF_IMPROVEMENT]:
        yield Fault("overcome", "Each liability that is overcome takes a Self-Improvement.")
    if Counter(build.overcome) - Counter(build.liabilities):
        yield Fault("overcome", "Only a liability that you have can be overcome, and only once.")


def unrolled_faults(build: Build, content: Content) -> Iterator[Fault]:
    """Yield a fault for each starting trait that was chosen where Mother wants it rolled."""
    rolled_assets = sum(key in content.assets for key in build.rolled)
    if not {*build.liabilities} <= {*build.rolled}:
        yield Fault("liabilities", "In this campaign, starting liabilities are rolled.")
    on_offer = sum(build.limit(each) or TABLE_DIE for each in content.assets)
    if rolled_assets < min(on_offer, build.terms.free_assets):
        yield Fault("assets", "In this campaign, starting assets are rolled.")


def unlisted_faults(build: Build, content: Content) -> Iterator[Fault]:
    """Yield a fault for each choice that the campaign does not offer. They bind only a player.

    What the dice gave was on offer then. A repeat is numbered, so that a fault which is let stand
    does not excuse a second like it.
    """
    chosen = Counter([*build.liabilities, *build.assets, *build.advances]) - Counter(build.rolled)
    for field, catalogue in (("liabilities", content.liabilities), ("assets", content.assets)):
        for key in sorted(catalogue.unlisted.intersection(chosen)):
            for number in range(1, chosen[key] + 1):
                again = f" (no. {number})" if number > 1 else ""
                yield Fault(field, f"“{key}”{again} is not on offer in this campaign.")


def retractions(before: Build, after: Build) -> Iterator[Fault]:
    """Yield a fault for each part of a build that `after` takes back from `before`."""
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
