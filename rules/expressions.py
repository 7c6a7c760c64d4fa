"""Dice as people write them: `2d6+1d4+2`, `4d6kh3`, `d66`, `d%`, `4dF`."""

import re
from collections.abc import Iterator
from typing import NamedTuple, NoReturn

from rules.dice import Roller, rolling_for
from rules.errors import Fault, Invalid

MOST_CHARACTERS, MOST_DICE, MOST_SIDES, LARGEST_NUMBER = 100, 100, 1000, 1_000_000
TERM = re.compile(
    r"""\s* (?P<sign>[-+]?) \s* (?:
        (?P<count>[0-9]*) \s* d \s* (?P<die>[0-9]+|f|%)
        (?: \s* (?P<rule>k[hl]?|d[hl]) \s* (?P<some>[0-9]*) )?
      | (?P<number>[0-9]+) ) \s*""",
    re.VERBOSE,
)
FATE_FACES = {-1: "−", 0: "0", 1: "+"}
FATE_DIE = "a Fate die: 1 for minus, 2 for blank, 3 for plus"


def fate_die(roll: Roller) -> int:
    return rolling_for(FATE_DIE, roll)(3) - 2


class Result(NamedTuple):
    total: int
    story: str


class Term(NamedTuple):
    """With no `die`, it is a plain `number`. With one, that is how many."""

    sign: int
    number: int
    die: str = ""
    keep: int = 0
    lowest: bool = False

    def _face(self, roll: Roller) -> int:
        if self.die == "f":
            return fate_die(roll)
        if self.die == "66":
            return 10 * rolling_for("the tens", roll)(6) + rolling_for("the units", roll)(6)
        return roll(int(self.die))

    def thrown(self, roll: Roller) -> Result:
        if not self.die:
            return Result(self.number, str(self.number))
        faces = [self._face(roll) for _ in range(self.number)]
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=not self.lowest)
        kept = ranked[: self.keep]
        shown = [FATE_FACES[face] if self.die == "f" else str(face) for face in faces]
        story = " ".join(face if at in kept else f"({face})" for at, face in enumerate(shown))
        return Result(sum(faces[at] for at in kept), f"[{story}]")


def roll_expression(expression: str, roll: Roller) -> Result:
    """Nothing is rolled until all of it has been read. Dropped dice are shown in brackets."""
    if len(expression) > MOST_CHARACTERS:
        _refuse(f"An expression has at most {MOST_CHARACTERS} characters.")
    terms = list(_terms(re.sub("[−–—]", "-", expression.lower())))
    if not 1 <= sum(term.number for term in terms if term.die) <= MOST_DICE:
        _refuse(f"Roll from 1 to {MOST_DICE} dice, such as 2d6+1.")
    total, story = 0, ""
    for term in terms:
        value, shown = term.thrown(roll)
        total += term.sign * value
        story += f" {'+' if term.sign > 0 else '−'} {shown}"
    return Result(total, story.removeprefix(" + ").strip())


def _terms(text: str) -> Iterator[Term]:
    at = 0
    while text[at:].strip():
        if not (found := TERM.match(text, at)) or (at and not found["sign"]):
            _refuse(f"“{text[at:].strip()}” is not dice. Try 2d6+1d4+2, 4d6kh3, d66 or 4dF.")
        yield _term(found)
        at = found.end()


def _term(found: re.Match[str]) -> Term:
    sign = -1 if found["sign"] == "-" else 1
    if found["number"]:
        if int(found["number"]) > LARGEST_NUMBER:
            _refuse(f"A number is at most {LARGEST_NUMBER:,}.")
        return Term(sign, int(found["number"]))
    count, die, rule = int(found["count"] or 1), found["die"].replace("%", "100"), found["rule"]
    if die != "f" and not 2 <= int(die) <= MOST_SIDES:
        _refuse(f"A die has from 2 to {MOST_SIDES:,} sides.")
    some = int(found["some"] or 1)
    keep = count if not rule else some if rule[0] == "k" else count - some
    if not 1 <= keep <= count:
        _refuse(f"“{found[0].strip()}” has to keep at least one die, and no more than it rolls.")
    return Term(sign, count, die, keep, lowest=rule in ("kl", "dh"))


def _refuse(why: str) -> NoReturn:
    raise Invalid(Fault("expression", why))
