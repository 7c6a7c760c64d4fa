"""What an alien looks like, which changes nothing on the sheet. Dice fill in the [brackets]."""

import re

from rules.catalogue import RollTable
from rules.dice import Roller, choose

PLAIN_COLOURS = (
    "red",
    "orange",
    "yellow",
    "green",
    "blue",
    "indigo",
    "purple",
    "brown",
    "black",
    "white",
    "gold",
    "silver",
    "copper",
)
NUMBERS = ("one", "two", "three", "four", "five", "six")

COLOUR = RollTable(
    "Colour",
    20,
    *enumerate(PLAIN_COLOURS, start=1),
    ((14, 18), "[colour]-[colour]"),
    ((19, 20), "metallic [colour]"),
)
SKIN = RollTable(
    "Skin",
    20,
    (1, "[colour] skin touched with [colour]"),
    ((2, 6), "[colour] skin"),
    (7, "[colour] skin with [colour] extremities"),
    (8, "[colour] skin fading down to [colour]"),
    ((9, 15), "human-looking skin"),
    (16, "opalescent [colour] skin"),
    (17, "soft [colour] scales"),
    (18, "soft [colour] scales rimmed in [colour]"),
    (19, "[colour] skin with [colour] spots"),
    (20, "[colour] skin with [colour] stripes"),
)
EYE_COUNT = RollTable(
    "Number of eyes",
    12,
    ((1, 2), "one"),
    ((3, 8), "two"),
    ((9, 10), "three"),
    (11, "four"),
    (12, "five"),
)
EYES = RollTable(
    "Eyes",
    20,
    (1, "compound eyes"),
    (2, "gemlike eyes"),
    ((3, 8), "human-looking eyes"),
    ((9, 11), "solid [colour] eyes"),
    ((12, 13), "glowing [colour] eyes"),
    ((14, 15), "[colour] eyes like polished metal"),
    (16, "slit-pupilled eyes"),
    ((17, 19), "[colour] eyes centred with [colour]"),
    (20, "[colour] eyes lit [colour] within"),
)
EARS = RollTable(
    "Ears",
    20,
    (1, "long curly antennae"),
    (2, "stubby upright antennae"),
    (3, "little pointed antennae"),
    ((4, 6), "bare earholes"),
    (7, "finned ears"),
    ((8, 12), "human-looking ears"),
    ((13, 14), "no sign of ears"),
    ((15, 16), "long pointed ears"),
    ((17, 18), "little pointed ears"),
    (19, "big round ears"),
    (20, "little round ears"),
)
HAIR = RollTable(
    "Hair",
    20,
    ((1, 2), "velvety [colour] fur"),
    ((3, 4), "a bony crest"),
    ((5, 7), "no hair at all"),
    ((8, 12), "human-looking hair"),
    (13, "a great [colour] mane"),
    ((14, 15), "a stiff [colour] mohawk"),
    ((16, 17), "a shaggy [colour] coat"),
    ((18, 20), "[1d6] tendrils for hair"),
)
FEATURES = RollTable(
    "Other features",
    20,
    (1, "a circlet of little horns"),
    (2, "[1d4] little horns"),
    (3, "showy fangs"),
    (4, "long, thin digits"),
    (5, "a ridged brow"),
    (6, "three thick digits to a limb"),
    (7, "a spare digit on each limb"),
    (8, "legs that walk on tiptoe"),
    (9, "a ridged nose"),
    (10, "no nose"),
    (11, "slits for a nose"),
    (12, "shaggy wrists and shins"),
    (13, "a great brush of a tail"),
    (14, "a long, sleek tail"),
    (15, "a bobbed tail"),
    (16, "a bold [colour] tattoo"),
    (17, "all-over [colour] tattoos"),
    (18, "all-over glowing [colour] tattoos"),
    (19, "a forked tongue"),
    (20, "dainty tusks"),
)

APPEARANCE_TABLES: tuple[RollTable[str], ...] = (
    COLOUR,
    SKIN,
    EYE_COUNT,
    EYES,
    EARS,
    HAIR,
    FEATURES,
)


def in_words(phrase: str) -> str:
    """Return a row as the rules reference prints it, with words in place of its brackets."""
    for pattern, words in (
        (r"\[colour]-\[colour]", "a blend of two colours"),
        (r"metallic \[colour]", "a metallic colour"),
        (r"(?<=skin with )\[colour]", "contrasting"),
        (r"(\[colour].*)\[colour]", r"\1another colour"),
        (r"\[colour]", "coloured"),
        (r"\[(1d\d)]", r"\1"),
    ):
        phrase = re.sub(pattern, words, phrase)
    return phrase.capitalize()


def roll_appearance(roll: Roller) -> str:
    """Roll a description of an alien: two sentences, under 300 characters in all."""
    skin = _fill_brackets(SKIN.roll(roll), roll)
    eyes = _fill_brackets(f"{EYE_COUNT.roll(roll)} {EYES.roll(roll)}", roll)
    ears = EARS.roll(roll)
    hair = _fill_brackets(HAIR.roll(roll), roll)
    features = " and ".join(_fill_brackets(feature, roll) for feature in _roll_features(roll))
    return f"Has {skin}, {eyes}, {ears} and {hair}. Known for {features}."


def _roll_features(roll: Roller) -> list[str]:
    """Roll one or two odd features. The second never repeats a part of the body (M28)."""
    count = roll(2)
    first = FEATURES.roll(roll)
    if count == 1:
        return [first]
    taken = next(
        (part for part in ("horn", "digit", "nose", "tail", "tattoo") if part in first), first
    )
    return [first, choose((other for _, other in FEATURES.rows if taken not in other), roll)]


def _fill_brackets(phrase: str, roll: Roller) -> str:
    """Return the phrase with its colours and numbers rolled.

    Where M28 would reroll a repeat or a nested blend, an unused colour is drawn, so that it ends.
    """
    unused = list(PLAIN_COLOURS)

    def unused_colour(_: object = None) -> str:
        return unused.pop(roll(len(unused)) - 1)

    def rolled_colour(_: object) -> str:
        rolled = COLOUR.roll(roll)
        if rolled in unused:
            unused.remove(rolled)
            return rolled
        return (
            unused_colour()
            if rolled in PLAIN_COLOURS
            else re.sub(r"\[colour]", unused_colour, rolled)
        )

    phrase = re.sub(r"\[colour]", rolled_colour, phrase)
    phrase = re.sub(r"\[1d(\d)]", lambda die: NUMBERS[roll(int(die[1])) - 1], phrase)
    return re.sub(r"^(one .*?(?:eye|tendril|horn))s", r"\1", phrase)
