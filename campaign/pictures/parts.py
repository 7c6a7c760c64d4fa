"""The parts that a face is made of, and which of them each kind of face gets by chance.

`templates/pictures/` draws each part, in the file named for its slot.
"""

SKINS = {
    # The lit colour and its one shade.
    "pale": ("#ffdcc0", "#eda98e"),
    "peach": ("#f7bd92", "#d9866a"),
    "tan": ("#dc9c62", "#b06a48"),
    "bronze": ("#b9743f", "#8a4a34"),
    "umber": ("#8f5636", "#65352c"),
    "red": ("#f4564a", "#b62c4c"),
    "orange": ("#ff9838", "#d95c30"),
    "yellow": ("#ffdf4f", "#e39f2e"),
    "lime": ("#b4e34a", "#62ab45"),
    "green": ("#4cc66c", "#218a62"),
    "teal": ("#43d6c2", "#1f93a0"),
    "blue": ("#62acff", "#3f6ad8"),
    "indigo": ("#8480f5", "#5548bd"),
    "purple": ("#bd7cf2", "#8347c2"),
    "pink": ("#ff92c2", "#d9559e"),
    "brown": ("#b57c4e", "#7f4d3b"),
    "white": ("#f7f3ee", "#b9b4d6"),
    "silver": ("#c3cfdf", "#8089b0"),
    "grey": ("#9896ab", "#66617f"),
    "black": ("#575279", "#342d52"),
}
HAIR_COLOURS = {
    "black": "#33294f",
    "brown": "#70402a",
    "red": "#d93a2b",
    "orange": "#f2792b",
    "yellow": "#ffd452",
    "white": "#f3eff7",
    "pink": "#ff5fae",
    "blue": "#2f7df0",
    "green": "#27b873",
    "purple": "#8a45d9",
}

HUMAN_HEADS = "oval square heart round long"
"""These share one skull, which hair and hats are drawn to fit."""
HUMAN_EYES = "plain narrow wide sleepy lashes angry"
HUMAN_MOUTHS = "smirk grin frown shout lips grit smile"
HUMAN_HAIR = "quiff bob afro long buzz mohawk bun spiky braids parted ponytail curls"
BRIGHT_SKINS = "red orange yellow lime green teal blue indigo purple pink"
CIVILIAN_OUTFITS = "jacket overalls suit poncho spacesuit"

_SLOTS = {
    "skin": " ".join(SKINS),
    "dye": " ".join(HAIR_COLOURS),
    "head": f"{HUMAN_HEADS} bulb cone hammer pear wedge skull rock flame vapour goo box dome can",
    "eyes": f"{HUMAN_EYES} one three four five stalks compound slit solid glowing visor lenses",
    "nose": "hook button broad straight slits",
    "mouth": f"{HUMAN_MOUTHS} fangs tusks tentacles mandibles beak muzzle trunk tongue maw "
    "breather grille speaker",
    "ears": "round pointed long fins big furry bolts",
    "hair": f"{HUMAN_HAIR} mane tendrils",
    "crown": "horns curled antlers spikes antennae crest leaves flower halo tiara aerial",
    "hide": "scales fur plates chitin spots stripes cracks stitches lights tattoo",
    "extra": "beard moustache freckles scar eyepatch glasses goggles implant gem",
    "hat": "bubble helmet cap hood tricorn mask",
    "back": "wings shell tail tentacles spines aura",
    "size": "large small",
    "outfit": f"{CIVILIAN_OUTFITS} armour collar labcoat uniform medic",
}
SLOTS = {slot: ["none", *parts.split()] for slot, parts in _SLOTS.items()}
"""Every part, by its slot. A feature is the two joined by a hyphen, such as `eyes-stalks`."""
FEATURES = {
    f"{slot}-{part}"
    for slot, parts in SLOTS.items()
    for part in parts
    if part != "none" or slot not in ("skin", "dye", "head", "eyes", "outfit")
} | {"skin-human", "eyes-human", "hair-human"}
"""Each of the last three is any part that a human might have there."""

# A part that is listed twice is twice as likely, and a slot that is left out stays empty.
PEOPLE = {
    "human": {
        "skin": "pale peach tan bronze umber",
        "dye": "black black black brown brown red orange yellow yellow white pink blue",
        "head": HUMAN_HEADS,
        "eyes": HUMAN_EYES,
        "nose": "hook button broad straight",
        "mouth": HUMAN_MOUTHS,
        "ears": "round",
        "hair": f"{HUMAN_HAIR} none",
        "extra": "none none none none none beard moustache freckles scar eyepatch glasses goggles",
        "outfit": CIVILIAN_OUTFITS,
    },
    "alien": {
        "skin": f"{BRIGHT_SKINS} white",
        "dye": " ".join(HAIR_COLOURS),
        "head": f"{HUMAN_HEADS} bulb bulb cone hammer pear pear wedge",
        "eyes": "narrow lashes angry one one three four stalks slit solid solid glowing",
        "nose": "none none slits",
        "mouth": f"{HUMAN_MOUTHS} fangs fangs tusks tongue maw trunk",
        "ears": "none none pointed long fins big",
        "hair": "none none none mohawk tendrils tendrils bob spiky ponytail",
        "crown": "none none none horns curled antennae antennae crest",
        "hide": "none none none spots stripes tattoo",
        "outfit": CIVILIAN_OUTFITS,
    },
    "robot": {
        "skin": "silver silver white yellow orange red teal blue",
        "dye": "red yellow blue green",
        "head": "box dome can",
        "eyes": "visor lenses lenses one glowing",
        "mouth": "grille speaker",
        "ears": "bolts",
        "crown": "aerial aerial antennae crest none",
        "hide": "plates",
        "outfit": CIVILIAN_OUTFITS,
    },
}
"""The kinds that are drawn as head and shoulders."""

ANIMALS = "hound cat grazer rodent lizard bird bat fish toad serpent worm beetle spider crab squid"
MONSTERS = "blob boulder stalker clinger egg"
MACHINES = "drone turret trap"

_ANIMAL = {
    "skin": f"{BRIGHT_SKINS} brown grey white",
    "dye": "red orange yellow white pink blue purple",
    "eyes": "angry angry wide slit glowing three",
    "hide": "none spots stripes",
}
_MACHINE = {
    "skin": "silver white yellow orange red teal",
    "dye": "red blue orange",
    "eyes": "glowing",
}
CREATURES = {
    **dict.fromkeys(f"{ANIMALS} {MONSTERS}".split(), _ANIMAL),
    **dict.fromkeys(MACHINES.split(), _MACHINE),
}
"""The kinds that have a drawing of their own, in `templates/pictures/creatures/`."""

KINDS = PEOPLE | CREATURES
