"""The phrases for what a psi power does, such as `2d6 heat damage`."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rules.catalogue import Catalogue, Entry, words
from rules.homebrew.vocabulary import Vocabulary, look_up
from rules.machinations.content import power_effects as do
from rules.machinations.content.conditions import Condition
from rules.machinations.content.effects import Adjust, titled
from rules.machinations.content.power_effects import Amount
from rules.machinations.content.powers import POWERS, Power
from rules.machinations.content.skills import SKILLS
from rules.machinations.content.stats import ATTACKS, DEFENCES, Save, Stat
from rules.machinations.equipment.options import DAMAGE_TYPES
from rules.machinations.homebrew.effect_phrases import FOR_RANKS, damage_named, vocabulary_of
from rules.wording import counted

MOST_DICE = 20
LARGEST_NUMBER = 999
SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
KINDS_OF_DAMAGE = ("psychic", *DAMAGE_TYPES)
IN_A_FIGHT = (*Save, *ATTACKS, *DEFENCES, Stat.ARMOUR)
"""The totals that a power can raise or lower for a while."""
STATES = {
    words(key): key
    for key in sorted(
        {each.condition for power in POWERS for each in power.effects if isinstance(each, do.Give)}
        | {"bleeding", "blind", "ignited", "invisible", "on-fire", "sickened", "tripped"}
    )
}
"""The conditions of a fight that a power can give, by name."""
PLAIN: Mapping[str, do.PowerEffect] = {
    "Heals fully": do.Heal(),
    "Cures poison": do.Purge(["Poison"]),
    "Cures disease": do.Purge(["Disease"], ["pestilence"]),
    "Ends fear": do.EndFear(),
    "Charms": do.Charm(),
    "Jams guns": do.Jam(),
}
"""The effects that have no figures."""

TERM = r"(?:\d*d\d+|\d+)(?: (?:per|a) level)?|(?:the |your )?level"
AMOUNT = rf"(?:{TERM})(?: ?\+ ?(?:{TERM}))*"
TURNS = rf"(?P<turns>{AMOUNT}) (?:turn|round)s?(?P<each> (?:per|a) level)?"
THE_FIGHT = r"(?:the rest of )?the (?:fight|combat|battle|encounter)"


@dataclass(frozen=True)
class WorksAs:
    """Everything that one of the book's powers does."""

    power: Power


@dataclass(frozen=True)
class Boost:
    """A change to a total, for some turns or else for the fight."""

    adjust: Adjust
    turns: Amount | None


Phrased = do.PowerEffect | WorksAs | Boost


def read_amount(text: str, per_level: str = "") -> Amount:
    """Return the amount in text such as `1d6 + level`, or raise `ValueError`."""
    numbers: Counter[str] = Counter()
    dice = []
    for term in f"{text}{per_level}".lower().split("+"):
        figure = re.sub(r"\b(per|a|the|your|level)\b", "", term).strip() or "1"
        grows = "level" in term
        count, has_dice, sides = figure.partition("d")
        if not has_dice:
            numbers["per_level" if grows else "flat"] += int(figure[:6])
        elif sides not in map(str, SIDES) or not 0 < int(count[:6] or 1) <= MOST_DICE:
            raise ValueError(f"Roll up to {MOST_DICE} dice of a usual size, such as 2d6.")
        elif grows and count not in ("", "1"):
            raise ValueError("A power can roll one die per level.")
        else:
            dice.append((grows, int(count or 1), int(sides)))
    if len(dice) > 1:
        raise ValueError("An amount has one kind of dice.")
    if numbers.total() > LARGEST_NUMBER or not (dice or numbers.total()):
        raise ValueError(f"An amount is from 1 to {LARGEST_NUMBER}.")
    grows, count_of_dice, die = dice[0] if dice else (False, 0, 0)
    fixed = f"{count_of_dice}d{die}" if die and not grows else ""
    return Amount(fixed, numbers["flat"], numbers["per_level"], die if grows else 0)


def amount_in_words(amount: Amount) -> str:
    """Return an amount as `read_amount` takes it."""
    terms = [
        amount.dice,
        amount.die_per_level and f"1d{amount.die_per_level} per level",
        amount.flat,
        amount.per_level and f"{amount.per_level} per level",
    ]
    return " + ".join(str(term) for term in terms if term)


def _for_turns(turns: Amount | None) -> str:
    if not turns:
        return ""
    if turns == Amount(per_level=turns.per_level):
        return f" for {counted(turns.per_level, 'turn')} per level"
    return " for 1 turn" if turns == Amount(flat=1) else f" for {amount_in_words(turns)} turns"


def _read_turns(turns: str, each: str) -> Amount | None:
    return read_amount(turns, each) if turns else None


class PowerVocabulary(Vocabulary[Phrased]):
    """The effects of the book's powers, in a campaign that has these lasting `conditions`."""

    example = "2d6 heat damage, Gives Stunned for 1 turn"

    def __init__(self, conditions: Catalogue[Condition]) -> None:
        self.conditions = conditions

    @cached_property
    def menu(self) -> dict[str, Sequence[str]]:
        return {
            "Harm": [
                *(f"2d6 {kind} damage" for kind in KINDS_OF_DAMAGE),
                "1d4 per level psychic damage divided among the targets",
                "Holds for 1 turn per level",
            ],
            "Help and hindrance": ["Heals 1d6 + 1 per level", *PLAIN],
            "Totals, for a while": [f"+1 {each.label} for 3 turns" for each in IN_A_FIGHT],
            "Conditions in a fight": [f"Gives {titled(k)} for 3 turns" for k in STATES.values()],
            "Lasting conditions": [f"Gives {each.name}" for each in self.conditions],
            "All that a power of the book does": [f"Works as {each.name}" for each in POWERS],
            "Other": ["Reminder: they smell of burnt toast"],
        }

    def reminder(self, text: str) -> Phrased:
        return do.Prompt(text)

    def read_phrase(self, phrase: str) -> Phrased | None:
        for name, plain in PLAIN.items():
            if words(phrase) in (words(name), re.sub(r"s\b", "", words(name), count=1)):
                return plain
        for pattern, read in self._readers:
            if found := pattern.fullmatch(phrase):
                return read(**found.groupdict(""))
        return None

    @cached_property
    def _readers(self) -> list[tuple[re.Pattern[str], Callable[..., Phrased | None]]]:
        """Each form of phrase, with what makes an effect of its named parts."""
        forms: dict[str, Callable[..., Phrased | None]] = {
            r"works (?:as|like) (?P<name>.+)": _works_as,
            rf"(?:deals? )?(?P<amount>{AMOUNT})(?: points of)?(?: (?P<kind>[a-z]+))? damage"
            r"(?P<each> (?:per|a) level)?(?P<divided>,? divided.*)?": _damage,
            rf"heals? (?P<amount>{AMOUNT})(?: hit points?| hp)?"
            r"(?P<theirs> \+ their level)?": _heal,
            rf"holds? for {TURNS}": lambda turns, each: do.Bind(read_amount(turns, each)),
            rf"gives? (?P<name>.+?)(?: ×(?P<count>{AMOUNT}))?"
            rf"(?: for (?:{TURNS}|{THE_FIGHT}))?": self._give,
            rf"(?P<change>.*?[+-] ?\d.*?)(?: for (?:{TURNS}|{THE_FIGHT}))?": _boost,
        }
        return [(re.compile(form, re.IGNORECASE), read) for form, read in forms.items()]

    def _give(self, name: str, count: str, turns: str, each: str) -> Phrased:
        """Read the giving of a condition: one of a fight's, or one that outlasts it."""
        named: dict[str, Entry | str] = {words(each.name): each for each in self.conditions}
        named |= {words(e.name): e for e in self.conditions.every_entry if not e.is_homebrew}
        found = self.conditions.get(name) or look_up(name, named | STATES, "condition")
        if isinstance(found, str):
            return do.Give(found, _read_turns(turns, each), read_amount(count) if count else None)
        if turns or count:
            raise ValueError(f"{found.name} is given once, and lasts until it is removed.")
        return do.Afflict(found.key)

    def phrases_of(self, effect: Phrased) -> Iterator[str]:
        """Yield the phrase for an effect, or nothing if it has none."""
        yield from (name for name, plain in PLAIN.items() if plain == effect)
        match effect:
            case WorksAs():
                yield f"Works as {effect.power.name}"
            case Boost():
                yield f"{effect.adjust}{_for_turns(effect.turns)}"
            case do.Damage():
                divided = " divided among the targets" if effect.is_divided else ""
                yield f"{amount_in_words(effect.amount)} {effect.kind} damage{divided}"
            case do.Heal(amount=Amount() as amount):
                theirs = " + their level" if effect.adds_patients_level else ""
                yield f"Heals {amount_in_words(amount)}{theirs}"
            case do.Bind():
                yield f"Holds{_for_turns(effect.turns)}"
            case do.Give(metres=None):
                count = f" ×{amount_in_words(effect.count)}" if effect.count else ""
                yield f"Gives {titled(effect.condition)}{count}{_for_turns(effect.turns)}"
            case do.Afflict():
                given = self.conditions[effect.condition]
                yield f"Gives {given.key if given.is_homebrew else given.name}"
            case do.Prompt(amount=None):
                yield f"Reminder: {effect.text}"


def _works_as(name: str) -> Phrased:
    return WorksAs(look_up(name, {words(each.name): each for each in POWERS}, "power in the book"))


def _damage(amount: str, kind: str, each: str, divided: str) -> Phrased:
    """Read the damage that a power deals."""
    kind = damage_named(kind or "psychic", KINDS_OF_DAMAGE)
    if divided and kind != "psychic":
        raise ValueError("Only psychic damage can be divided.")
    return do.Damage(read_amount(amount, each), kind, bool(divided))


def _heal(amount: str, theirs: str) -> Phrased:
    return do.Heal(read_amount(amount), bool(theirs))


def _boost(change: str, turns: str, each: str) -> Phrased | None:
    """Read a change to a total that lasts a while, or return None if it is not one."""
    adjust = vocabulary_of(SKILLS, FOR_RANKS).read_phrase(change)
    if not isinstance(adjust, Adjust):
        return None
    if re.search(r"\bfor .*\b(second|minute|hour|day)s?\b", adjust.when, re.IGNORECASE):
        raise ValueError("Say how long in turns, as in “for 3 turns”, or else “for the fight”.")
    if adjust.target not in IN_A_FIGHT:
        raise ValueError(
            "A power changes a save, an attack, a Defence or Armour. For anything else, make a "
            "condition, and have the power give that."
        )
    return Boost(adjust, _read_turns(turns, each))


@lru_cache(maxsize=4)  # Each of a campaign's powers is read with the same one.
def power_vocabulary(conditions: Catalogue[Condition]) -> PowerVocabulary:
    return PowerVocabulary(conditions)
