"""Reading effects as people type them, such as `+2 Charm, -1 Will`, and writing them back.

What is written is stored, so a phrase that was once written must always be read.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import Generic, TypeVar

from rules.catalogue import words
from rules.errors import Fault, Invalid, refuse

E = TypeVar("E")
T = TypeVar("T")

MOST_EFFECTS = 30
REMINDER = re.compile(r"(?:^|[,;]) ?reminder ?: ?", re.IGNORECASE)
BULLET = re.compile(r"^[-*•] (?=\D)|^\d{1,2}[.)] ")
SEPARATOR = re.compile(r",? (?:and|&) (?=[+-] ?\d|[Gg]ives |[Hh]eals )|,(?!\d{3}\b)")
AMOUNT_FIRST = re.compile(r"[+−–-]\d")
RUN_ON = re.compile(r"(?<=[^\d\s/])(?: ?/ ?| )(?=[+−–-]\d)")
"""Where one effect ends and the next begins in `+1 Will -1 Charm` or `+1 Will/-1 Charm`."""
LEADS_TO_A_NUMBER = re.compile(
    r"\b(?:above|at|below|between|by|from|has|is|of|or|over|than|to|under|with)$", re.IGNORECASE
)
"""Words after which a signed number is part of a condition, as in `when below -5 HP`."""
FILLER = re.compile(r"(?<=\d) (?:bonus|penalty)(?= (?:to|on) )", re.IGNORECASE)
SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "＋": "+", "－": "-", "½": "1/2", "¾": "3/4"})


class Vocabulary(ABC, Generic[E]):
    """The effects that one kind of entry can have. Words that name no effect are a reminder."""

    example: str
    """A few effects, to show in an empty box and in a refusal."""

    @property
    @abstractmethod
    def menu(self) -> Mapping[str, Sequence[str]]:
        """A phrase for each effect that can be picked, under headings."""

    @abstractmethod
    def read_phrase(self, phrase: str) -> E | None:
        """Return the effect that a phrase names, or None if it names none.

        Raise `ValueError` for one that nearly does, saying what is wrong with it.
        """

    @abstractmethod
    def reminder(self, text: str) -> E:
        """Return the effect that only shows this text, or raise `ValueError` if there is none."""

    @abstractmethod
    def phrases_of(self, effect: E) -> Iterable[str]:
        """Return the phrases that read as this effect. A reminder's starts with `Reminder:`."""

    def write(self, effects: Iterable[E]) -> str:
        """Return the effects as text that `read` takes, one to a line."""
        return "\n".join(phrase for effect in effects for phrase in self.phrases_of(effect))

    def tidy(self, text: str) -> str:
        """Return typed effects as they are stored, or refuse any that may be two run together."""
        written = self.write(self.read(text))
        for line in written.splitlines():
            pieces = _run_ons(line)
            if len(pieces) > 1 and AMOUNT_FIRST.match(line):
                said = (
                    f"“{line[:80]}”: “{pieces[1][:40]}” would be read as part of the condition. "
                    "Give each effect a line of its own."
                )
                raise Invalid(Fault("effects", said))
        return written

    def read(self, text: str) -> list[E]:
        """Return the effects in some text, or raise `Invalid` with a fault for each bad line."""
        effects: list[E] = []
        faults = []
        for line in text.splitlines():
            try:
                effects += self._read_line(BULLET.sub("", " ".join(line.split())))
            except ValueError as error:
                faults.append(Fault("effects", f"“{line.strip()[:80]}”: {error}"))
        if len(effects) > MOST_EFFECTS:
            faults.append(Fault("effects", f"An entry has at most {MOST_EFFECTS} effects."))
        refuse(faults[:10])
        return effects

    def _read_line(self, line: str) -> Iterator[E]:
        """Yield a line's effects. After `Reminder:`, the rest of it is kept as it is."""
        listed, *reminders = REMINDER.split(line, maxsplit=1)
        for part in listed.split(";"):
            for phrase in self._phrases_in(part):
                if (effect := self._effect_of(phrase)) is not None:
                    yield effect
                elif re.search(r"\d", phrase):  # A mistyped effect must not pass for a reminder.
                    raise ValueError(
                        f"Write an effect as in “{self.example}”. To keep these words as a "
                        "reminder, start the line with “Reminder:”."
                    )
                else:
                    yield self.reminder(phrase)
        yield from (self.reminder(text) for text in reminders if text)

    def _effect_of(self, phrase: str) -> E | None:
        return self.read_phrase(FILLER.sub("", phrase.translate(SIGNS).rstrip(".")))

    def _phrases_in(self, part: str) -> list[str]:
        """Split text at its commas, except those inside a reminder or an effect's condition."""
        if re.match(r"\s*one of ?:", part, re.IGNORECASE):
            return [part.strip()]
        phrases: list[str] = []
        for piece in filter(None, map(str.strip, SEPARATOR.split(part))):
            if phrases and self._continues(phrases[-1], piece):
                phrases[-1] += f", {piece}"
            else:
                phrases += self._taken_apart(piece)
        return phrases

    def _taken_apart(self, piece: str) -> list[str]:
        """Split effects that have no comma between them, unless they read as one."""
        pieces = _run_ons(piece)
        if len(pieces) == 1 or not AMOUNT_FIRST.match(piece):
            return [piece]
        try:
            self._effect_of(piece)
        except ValueError:
            return pieces
        with suppress(ValueError):  # It may have read as one because any words can be a condition.
            if None not in map(self._effect_of, pieces):
                return pieces
        return [piece]

    def _continues(self, phrase: str, piece: str) -> bool:
        """Say whether the words after a comma are more of the phrase before it."""
        if re.search(r"\d", piece) or self._effect_of(piece) is not None:
            return False
        with suppress(ValueError):
            if self._effect_of(f"{phrase}, {piece}") is not None:
                return True
        return self._effect_of(phrase) is None


def _run_ons(phrase: str) -> list[str]:
    """Split a phrase before each signed number that the words before it do not lead to."""
    cuts = [
        at for at in RUN_ON.finditer(phrase) if not LEADS_TO_A_NUMBER.search(phrase[: at.start()])
    ]
    starts = [0, *(at.end() for at in cuts)]
    ends = [*(at.start() for at in cuts), len(phrase)]
    return [phrase[start:end] for start, end in zip(starts, ends, strict=True)]


def look_up(name: str, known: Mapping[str, T], what: str) -> T:
    """Return the value whose key is this name as `words`, or raise with the nearest name."""
    if (wanted := words(name)) in known:
        return known[wanted]
    near = get_close_matches(wanted, known, n=1, cutoff=0.7)
    hint = f" Did you mean “{near[0]}”?" if near else ""
    raise ValueError(f"There is no {what} called “{name[:60]}”.{hint}")
