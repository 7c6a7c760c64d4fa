"""The phrases for what a trait, mark, condition or piece of kit does to a sheet."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, get_args, get_type_hints

from rules.catalogue import HOMEBREW_KEY, Catalogue, words
from rules.homebrew.vocabulary import Vocabulary, look_up
from rules.machinations.content import effects as do
from rules.machinations.content.effects import Effect, titled
from rules.machinations.content.skills import Skill
from rules.machinations.content.stats import ATTACKS, DEFENCES, Ability, Save, Stat, Target
from rules.machinations.content.tally import DICE
from rules.machinations.equipment.options import DAMAGE_TYPES
from rules.parsing import folded

LARGEST_AMOUNT = 99
LARGEST_FACTOR = 10
MOST_OPTIONS = 12
SENSES = {each: each for each in get_args(get_type_hints(do.Sense)["by"])}
RESISTED = ("heat", "cold", "energy", "physical")
OTHER_NAMES_OF_DAMAGE = {
    "fire": "heat",
    "ice": "cold",
    "electric": "volt",
    "piercing": "penetrating",
}
TOTALS: Mapping[str, Target] = {
    **{words(each.label): each for each in (*Ability, *Save, *Stat)},
    **{words(f"{each.label} {save}"): each for each in Save for save in ("save", "saves")},
    **{each.value[:3]: each for each in Ability},
    "hp": Stat.HIT_POINTS,
    "hit point": Stat.HIT_POINTS,
    "max hit points": Stat.HIT_POINTS,
    "hp per level": Stat.HIT_POINTS_PER_LEVEL,
    "hit point per level": Stat.HIT_POINTS_PER_LEVEL,
}
SEVERAL_TOTALS: Mapping[str, Sequence[Target]] = {
    **dict.fromkeys(("hit", "attack", "attacks"), ATTACKS),
    **dict.fromkeys(("defence", "defences", "ac"), DEFENCES),
    **dict.fromkeys(("saves", "all saves"), tuple(Save)),
    "damage": (Stat.CLOSE_DAMAGE, Stat.RANGED_DAMAGE),
}
"""Words that could mean any of these totals."""

AMOUNT = r"(?P<amount>[+-] ?\d+)"
FACTOR = r"[×x*] ?(?P<factor>\d{1,3}(?:\.\d{1,3}|/[1-9]\d?)?)"
METRES = r"(?P<metres>\d{1,3}) ?(?:m|metres?|meters?)"
CONDITION_WORDS = (
    "when|whenever|while|if|unless|against|vs|versus|in|on|at|to|for|with|without|under|during|"
    "after|before|only|more"
)
BRACKETED_CONDITION = re.compile(r"\(((?:when|while|if|unless|against|vs|only)\b[^()]*)\)$", re.I)
WHEN = rf"(?:,? (?P<when>(?:{CONDITION_WORDS})\b.*))?"


class SheetVocabulary(Vocabulary[Effect]):
    """The effects of the book's traits and kit, for an entry that takes those of some `kinds`."""

    example = "+2 Charm, -1 Stealth"

    def __init__(self, skills: Catalogue[Skill], kinds: tuple[type, ...]) -> None:
        self.skills = skills
        self.kinds = kinds

    @cached_property
    def _named(self) -> dict[str, Target | Skill]:
        """Each total and skill, by its name. A campaign's unlisted skills go only by their keys."""
        named = (each for each in self.skills.every_entry if not self._is_unlisted_own(each))
        return {**{words(each.name): each for each in named}, **TOTALS}

    def _is_unlisted_own(self, skill: Skill) -> bool:
        return skill.is_homebrew and skill.key in self.skills.unlisted

    @cached_property
    def menu(self) -> dict[str, Sequence[str]]:
        """A phrase for each total, each skill and each other kind of effect."""
        open_subject = "" if do.Pick in self.kinds else " (a subject)"
        skills = [
            f"+1 {each.name}{ending}"
            for each in self.skills
            for ending in (
                [f" ({titled(subject)})" for subject in each.specialities]
                if each.specialities
                else ["" if each.specialities is None else open_subject]
            )
        ]
        groups: list[tuple[str, type, Sequence[str]]] = [
            ("Abilities", do.Adjust, [f"+1 {each.label}" for each in Ability]),
            ("Saves", do.Adjust, [f"+1 {each.label}" for each in Save]),
            ("Totals", do.Adjust, [f"+1 {each.label}" for each in Stat]),
            ("Only sometimes", do.Adjust, ["+1 Toughness against poison"]),
            ("Only sometimes", do.AnyRollBonus, ["+1 to any roll to do with swimming"]),
            ("Body", do.Multiply, ["Hit Points ×2", "Speed ×1/2"]),
            ("Body", do.NaturalArmour, ["Natural armour d4"]),
            ("Body", do.Attack, ["Close attack: Claws d6 slashing", "Ranged attack: Quills d4"]),
            ("Body", do.Move, ["Fly at speed ×1", "Swim at speed ×1"]),
            ("Damage taken", do.Resist, [f"{each.title()} damage ×1/2" for each in RESISTED]),
            ("Senses", do.Sense, [f"Senses by {each} to 15 m" for each in SENSES]),
            ("Senses", do.Light, ["Light to 5 m", "Light to 5 m at will"]),
            ("Other", do.Pick, ["One of: +1 Strength / +1 Dexterity"]),
            ("Other", do.Forbid, ["No skill: Stealth"]),
            ("Other", do.Reminder, ["Reminder: hums when nervous"]),
            ("Skills", do.Grant, skills),
        ]
        menu: dict[str, Sequence[str]] = {}
        for heading, kind, phrases in groups:
            if kind in self.kinds:
                menu[heading] = [*menu.get(heading, ()), *phrases]
        return menu

    def reminder(self, text: str) -> Effect:
        if do.Reminder not in self.kinds:
            raise ValueError("That is no effect. Put it in the description instead.")
        return do.Reminder(text)

    def read_phrase(self, phrase: str) -> Effect | None:
        if words(phrase) in self._named:
            raise ValueError(f"Give {phrase} an amount with its sign, as in “+1 {phrase}”.")
        phrase = BRACKETED_CONDITION.sub(r"\1", phrase)
        for pattern, read in self._readers:
            if found := pattern.fullmatch(phrase):
                effect = read(**found.groupdict(""))
                if not isinstance(effect, self.kinds):
                    raise ValueError("This kind of entry cannot have that effect.")
                return effect
        return None

    @cached_property
    def _readers(self) -> list[tuple[re.Pattern[str], Callable[..., Effect]]]:
        """Each form of phrase, with what makes an effect of its named parts."""
        forms: dict[str, Callable[..., Effect]] = {
            r"one of ?: ?(?P<options>.+)": self._pick,
            r"no skill ?: ?(?P<name>.+)": self._forbid,
            r"\+ ?1 (?:to|on) any roll (?P<when>.+?)(?P<rationed> \(limited uses\))?": _any_roll,
            r"natural armou?r:? 1?d(?P<sides>\d+)": lambda sides: do.NaturalArmour(_die(sides)),
            r"(?P<reach>close |ranged )?attack ?: ?(?P<name>.+?) 1?d(?P<sides>\d+)"
            r"(?: (?P<kind>[a-z]+))?": _attack,
            rf"(?P<name>[^\d]+?) at speed {FACTOR}": _move,
            rf"(?P<name>hit points|hp|speed) {FACTOR}": _multiply,
            rf"(?P<damage>[a-z]+) damage {FACTOR}": _resist,
            r"immune to (?P<damage>heat|fire|cold|energy|physical)(?: damage)?": _resist,
            rf"senses? by (?P<by>[a-z ]+?)(?: to {METRES})?": _sense,
            rf"light to {METRES}(?P<at_will> at will)?": _light,
            rf"{AMOUNT}(?![\d.]|d\d) ?(?:to |on )?(?P<rest>.+)": self._amount_first,
            rf"(?P<name>[^+]+?):? ?{AMOUNT}{WHEN}": self._add,
        }
        return [(re.compile(form, re.IGNORECASE), read) for form, read in forms.items()]

    def _amount_first(self, amount: str, rest: str) -> Effect:
        """Read `+2 Charm when drunk`. A name may itself hold a word such as "of" or "in"."""
        starts = [*re.finditer(rf",? (?=(?:{CONDITION_WORDS})\b)", rest, re.IGNORECASE)]
        splits = [(rest, ""), *((rest[: at.start()], rest[at.end() :]) for at in starts[::-1])]
        known = (each for each in splits if self._is_known(each[0]))
        name, when = next(known, splits[-1])
        return self._add(name, amount, when)

    def _is_known(self, name: str) -> bool:
        base = re.sub(r" ?\([^()]*\)$", "", name)
        return words(name) in self._named or words(base) in self._named or base in self.skills

    def _add(self, name: str, amount: str, when: str) -> Effect:
        number = int(amount.replace(" ", "")[:6])
        if not 0 < abs(number) <= LARGEST_AMOUNT:
            raise ValueError(f"An amount is from 1 to {LARGEST_AMOUNT}, up or down.")
        found, subject = self._find(name)
        if not isinstance(found, Skill):
            return do.Adjust(found, number, when)
        if found.specialities is not None and not subject and do.Pick not in self.kinds:
            raise ValueError(f"Name its subject in brackets after “{found.name}”.")
        if subject:
            shown = f"{found.name} ({titled(subject)})"
            return do.Grant(f"{found.key}:{subject}", number, when, name=shown)
        return do.Grant(found.key, number, when, name=found.name)

    def _find(self, name: str) -> tuple[Target | Skill, str]:
        """Return the total or skill with this name, and any subject in brackets after it."""
        if words(name) in self._named:
            return self._named[words(name)], ""
        if several := SEVERAL_TOTALS.get(words(name)):
            names = ", ".join(each.label for each in several)
            raise ValueError(f"Give each one that you mean a line of its own: {names}.")
        base, _, subject = name.removesuffix(")").partition("(")
        base = base.strip()
        if HOMEBREW_KEY.fullmatch(base) and base not in self.skills:
            raise ValueError("It names a homebrew skill that this campaign does not have.")
        found = self.skills.get(base) or look_up(base, self._named, "total or skill")
        if not subject:
            return found, ""
        if not isinstance(found, Skill) or found.specialities is None:
            raise ValueError(f"{base} has no subjects.")
        if found.specialities:
            return found, look_up(subject, {words(k): k for k in found.specialities}, "subject")
        return found, folded(subject)[:40]

    def _forbid(self, name: str) -> Effect:
        """Read the ruling out of a skill."""
        found, _ = self._find(name)
        if not isinstance(found, Skill) or found.specialities is not None:
            raise ValueError("Only a skill with no subjects can be ruled out.")
        return do.Forbid(found.key, name=found.name)

    def _pick(self, options: str) -> Effect:
        """Read a choice. Its entry gives it a key. An option that is no effect changes nothing."""
        typed = [each.strip() for each in options.split(" / ") if each.strip()]
        if not 2 <= len(typed) <= MOST_OPTIONS:
            raise ValueError(f"Give 2 to {MOST_OPTIONS} options, with “ / ” between them.")
        inner = vocabulary_of(self.skills, FOR_KIT)
        read = []
        for number, text in enumerate(typed, 1):
            effects = list(inner._read_line(text))
            read.append(do.Option(str(number), ", ".join(map(str, effects)), effects))
        return do.Pick("", " or ".join(option.name for option in read), read)

    def phrases_of(self, effect: Effect) -> Iterator[str]:
        match effect:
            case do.Grant():
                yield f"{effect.ranks:+} {self._stored_name(effect.skill)} {effect.when}".strip()
            case do.Forbid():
                yield f"No skill: {self._stored_name(effect.skill)}"
            case do.AnyRollBonus(rationed=True):
                yield f"{effect} (limited uses)"
            case do.Multiply():
                yield f"{effect.target.label} ×{effect.factor}"
            case do.Resist():
                yield f"{effect.damage.capitalize()} damage ×{effect.factor}"
            case do.Move():
                yield f"{effect.name} at speed ×{effect.factor}"
            case do.Light(at_will=True):
                yield f"{effect} at will"
            case do.Attack(rolled=False):
                yield f"Reminder: {effect}: {effect.note}"
            case do.Attack():
                yield f"{'Ranged' if effect.ranged else 'Close'} attack: {effect} {effect.kind}"
                if effect.note:
                    yield f"Reminder: {effect.name}: {effect.note}"
            case do.Pick():
                yield f"One of: {' / '.join(map(self._option_text, effect.options))}"
            case do.Reminder():
                yield f"Reminder: {effect}"
            case _:
                yield str(effect)

    def _option_text(self, option: do.Option) -> str:
        phrases = (phrase for each in option.effects for phrase in self.phrases_of(each))
        return ", ".join(phrases) or option.name

    def _stored_name(self, key: str) -> str:
        """Return how stored text names a skill: a campaign's own by key, which no edit changes."""
        base, _, subject = key.partition(":")
        skill = self.skills[base]
        name = base if skill.is_homebrew else skill.name
        return f"{name} ({titled(subject)})" if subject else name


def damage_named(name: str, known: Collection[str]) -> str:
    """Return which of these types of damage has this name, or raise `ValueError`."""
    kind = OTHER_NAMES_OF_DAMAGE.get(words(name), words(name))
    if kind not in known:
        raise ValueError(
            f"There is no type of damage called “{name[:60]}”. Use {', '.join(known)}."
        )
    return kind


def _die(sides: str) -> int:
    """Read the sides of a die, which must be one that the game uses."""
    if sides not in map(str, DICE):
        raise ValueError(f"The die is one of {', '.join(f'd{each}' for each in DICE)}.")
    return int(sides)


def _factor(text: str) -> Fraction:
    """Read a multiplier such as `2`, `1.5` or `1/3`."""
    if (factor := Fraction(text)) > LARGEST_FACTOR or factor.denominator > 99:
        raise ValueError(f"A multiplier is at most {LARGEST_FACTOR}, such as 2, 1.5 or 1/3.")
    return factor


def _any_roll(when: str, rationed: str) -> Effect:
    return do.AnyRollBonus(when, bool(rationed))


def _attack(reach: str, name: str, sides: str, kind: str) -> Effect:
    """Read a natural attack."""
    kind = damage_named(kind or "impact", DAMAGE_TYPES)
    return do.Attack(name[:40], _die(sides), ranged=words(reach) == "ranged", kind=kind)


def _move(name: str, factor: str) -> Effect:
    return do.Move(name[:40].capitalize(), _factor(factor))


def _multiply(name: str, factor: str) -> Effect:
    return do.Multiply(TOTALS[words(name)], _factor(factor))


def _resist(damage: str, factor: str = "0") -> Effect:
    return do.Resist(damage_named(damage, RESISTED), _factor(factor))


def _sense(by: str, metres: str) -> Effect:
    """Read a way of sensing, with any limit to its range."""
    sense: Any = look_up(by, SENSES, "sense")
    return do.Sense(sense, int(metres or 0) or None)


def _light(metres: str, at_will: str) -> Effect:
    return do.Light(int(metres), bool(at_will))


FOR_ORIGINS: tuple[type, ...] = get_args(Effect)
"""A trait or a witch-mark can have every effect."""
FOR_KIT: tuple[type, ...] = tuple(kind for kind in FOR_ORIGINS if kind not in (do.Pick, do.Forbid))
"""What comes and goes, such as kit or a condition, asks nothing of a build."""
FOR_RANKS: tuple[type, ...] = (do.Adjust,)


@lru_cache(maxsize=12)  # Each of a campaign's entries is read with the same few.
def vocabulary_of(skills: Catalogue[Skill], kinds: tuple[type, ...]) -> SheetVocabulary:
    """Return the vocabulary of these kinds of effect, in a campaign with these skills."""
    return SheetVocabulary(skills, kinds)
