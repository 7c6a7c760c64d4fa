"""Effects for a game whose entries only change a total, or work as one of its book's entries."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.catalogue import HOMEBREW_KEY, Entry, words
from rules.homebrew.vocabulary import Vocabulary, look_up

LARGEST_AMOUNT = 99
AMOUNT = r"(?P<amount>[+-] ?\d+)(?: ?(?:ft|feet))?"
ADJUSTMENTS = [
    re.compile(form, re.IGNORECASE)
    for form in (rf"{AMOUNT} ?(?:to |on )?(?P<name>[^\d ].*)", rf"(?P<name>.+?):? ?{AMOUNT}")
]
WORKS_AS = re.compile(r"(?:works|counts) (?:as|like):? (.+)", re.IGNORECASE)


class Adjust(NamedTuple):
    """So much is added to the total that has the key `target`."""

    target: str
    name: str
    amount: int

    def __str__(self) -> str:
        return f"{self.amount:+} {self.name}"


class WorksAs(NamedTuple):
    """Its holder counts as having one more of the book's entry that has this key."""

    key: str
    name: str

    def __str__(self) -> str:
        return f"Works as {self.name}"


class Reminder(NamedTuple):
    """Words that are shown on the sheet, for the table to apply."""

    text: str

    def __str__(self) -> str:
        return self.text


Effect = Adjust | WorksAs | Reminder


def amount_in(effects: Iterable[Effect], target: str) -> int:
    """Return all that these effects add to one total."""
    return sum(e.amount for e in effects if isinstance(e, Adjust) and e.target == target)


class PlainVocabulary(Vocabulary[Effect]):
    """Reads `+1 Accuracy` for any of the `totals`, and `Works as Lucky` for any of the `traits`.

    `totals` has names by key, under the menu's headings. One whose key is `unlisted` is not in the
    menu, and if it is homebrew, it is read only by its key.
    """

    def __init__(
        self,
        example: str,
        totals: Mapping[str, Mapping[str, str]],
        traits: Sequence[Entry] = (),
        unlisted: frozenset[str] = frozenset(),
    ) -> None:
        self.example = example
        self.totals = totals
        self.traits = {words(each.name): WorksAs(each.key, each.name) for each in traits}
        self.unlisted = unlisted
        self.names = {key: name for group in totals.values() for key, name in group.items()}
        self.keys = {
            words(name): key
            for key, name in self.names.items()
            if not (key in unlisted and HOMEBREW_KEY.fullmatch(key))
        }

    @property
    def menu(self) -> dict[str, Sequence[str]]:
        menu: dict[str, Sequence[str]] = {
            heading: [f"+1 {name}" for key, name in group.items() if key not in self.unlisted]
            for heading, group in self.totals.items()
        }
        menu["Like the book’s"] = [
            str(each) for each in self.traits.values() if each.key not in self.unlisted
        ]
        menu["Other"] = ["Reminder: hums in the dark"]
        return {heading: phrases for heading, phrases in menu.items() if phrases}

    def read_phrase(self, phrase: str) -> Effect | None:
        if found := WORKS_AS.fullmatch(phrase):
            if not (trait := self.traits.get(words(found[1]))):
                raise ValueError(
                    "It can work only as one that the menu of effects lists. To keep these words "
                    "as a reminder, start the line with “Reminder:”."
                )
            return trait
        for found in filter(None, (form.fullmatch(phrase) for form in ADJUSTMENTS)):
            amount = int(found["amount"].replace(" ", "")[:12])
            if not 0 < abs(amount) <= LARGEST_AMOUNT:
                raise ValueError(f"An amount is from 1 to {LARGEST_AMOUNT}, up or down.")
            key = self._key_of(found["name"])
            return Adjust(key, self.names[key], amount)
        return None

    def _key_of(self, name: str) -> str:
        """Return the key of the total that is named in the singular, the plural or by its key."""
        if name in self.names:
            return name
        if key := self.keys.get(words(name)) or self.keys.get(f"{words(name)}s"):
            return key
        listed = {said: key for said, key in self.keys.items() if key not in self.unlisted}
        return look_up(name, listed, "total")

    def reminder(self, text: str) -> Reminder:
        return Reminder(text)

    def phrases_of(self, effect: Effect) -> Iterator[str]:
        if isinstance(effect, Reminder):
            yield f"Reminder: {effect}"
        elif isinstance(effect, Adjust) and HOMEBREW_KEY.fullmatch(effect.target):
            yield f"{effect.amount:+} {effect.target}"  # Its name may change, and its key cannot.
        else:
            yield str(effect)
