"""Who lives on a world, who rules them, and what they believe."""

import re

from rules.catalogue import RollTable
from rules.dice import Roller
from rules.machinations.worlds.dice import TWICE, roll_results

# fmt: off
GOVERNMENTS = RollTable("Government", 20, *enumerate([
    "Anarchist", "Communist", "Socialist", "Conservative", "Environmentalist", "Feminist",
    "Masculinist", "Liberal", "Libertarian", "Nationalist", "Supremacist", "Theocratic",
    "Monarchical", "Meritocratic", "Technocratic", "Consensus", "Dictatorship", "Corporatist",
    "Balkanised", TWICE,
], 1))

AUTHORITY = dict(enumerate([
    "There may be a government. Nobody has met it",
    "A tiny state, a long way off",
    "Officials shrug at nearly anything",
    "It guards the border, breaks up riots and goes home",
    "The laws are mild and the police are milder",
    "It keeps the lights on and the drains clear",
    "Laws are firm, and they are enforced",
    "The state knows what is good for you",
    "A camera on every corner and a form for everything",
    "Papers, please: the police run the place",
    "Whatever is not compulsory is forbidden",
], -5))
INDIVIDUALISM = dict(enumerate([
    "There is no word for “I”",
    "Every decision is made for the good of all",
    "Service first, and private life if there is time",
    "Whatever might harm society is frowned on, hard",
    "Everyone is expected to do their bit",
    "The one and the many get an equal hearing",
    "People like to be left to it",
    "Everyone knows their rights, and few their duties",
    "It takes a real outrage to raise an eyebrow",
    "Little stands between the mighty and their whims",
    "Every citizen is a sovereign nation",
], -5))

ALLEGIANCES = RollTable(
    "Allegiance", 6,
    ((2, 4), "A rival empire"), (5, "The Old Empire, whoever inherits it"),
    ((6, 8), "Independent"), (9, "One of the Princesses"), ((10, 12), "A pocket empire"),
    dice=2,
)
RELIGIONS = RollTable("Religion", 10, *enumerate([
    "Ancestor worship", "Animism", "Polytheism", "Monotheism", "Occultism", "Mysticism",
    "New Age beliefs", "Meditative philosophy", "Agnosticism", "Atheism",
], 1))
BELIEVERS = RollTable("True believers", 6, *enumerate([
    "Under 1%", "About 5%", "About 10%", "About 25%", "About 50%", "Over 99%",
], 1))
POPULATIONS = RollTable("Population", 6, *enumerate([
    1, 10**3, 10**5, 10**7, 10**9, 10**8, 10**6, 10**4, 100, 10, 10**12,
], 2), dice=2)
CULTURES = RollTable(
    "Culture", 6,
    (2, "Isolationist: go away"),
    (3, "Parochial: the next valley is abroad"),
    (4, "Planetary: one world is plenty"),
    (5, "System: at home anywhere under this sun"),
    (6, "Cluster: friendly with the nearest stars"),
    (7, "Imperial: last season’s court fashions"),
    (8, "Galactic: has seen your sort before"),
    (9, "Interstellar ideals: all stars are neighbours"),
    ((10, 11), "Open: newcomers are welcome"),
    (12, "Multicultural: everyone is from somewhere else"),
    dice=2,
)
# fmt: on


def roll_government(roll: Roller) -> str:
    """Roll a world's form of government, or a mixture of several."""
    return ", ".join(roll_results(GOVERNMENTS, roll, chains=True))


def roll_leaning(roll: Roller) -> int:
    """Roll a place from -5 to +5 on either axis of the style of rule."""
    return roll(6) - roll(6)


def roll_population(roll: Roller) -> str:
    """Roll a world's population, and return it in words: "3 billion"."""
    people = POPULATIONS.roll(roll) * roll(10)
    for size, word in ((10**12, "trillion"), (10**9, "billion"), (10**6, "million")):
        if people >= size:
            return f"{people // size} {word}"
    return f"{people:,}"


def is_balkanised(government: str) -> bool:
    """Return whether a government, which may have been typed, is one of many rival states."""
    return bool(re.search("balkani[sz]ed", government, re.IGNORECASE))


def law_level(authority: int) -> int:
    """Return a world's authority as the law level of the encounter tables, from 0 to 10."""
    return authority + 5
