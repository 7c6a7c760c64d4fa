"""Guessing a face from a name or a description, such as "Cave spider" or "blue skin, horns"."""

import re
from functools import lru_cache

from campaign.pictures.faces import Face, pick, seed_from
from campaign.pictures.parts import HAIR_COLOURS, SKINS

KIND_WORDS = {
    "robot": "robot android automaton golem cyborg",
    "drone": "drone bot droid probe",
    "turret": "turret cannon",
    "hound": "hound dog wolf wolves fox jackal hyena bear",
    "cat": "cat kitten panther lion tiger leopard lynx",
    "grazer": "horse pony mule moose deer stag cow bull ox goat boar pig camel",
    "rodent": "rat mouse mice shrew squirrel rabbit weasel ferret",
    "lizard": "lizard dragon saurian dinosaur chameleon crocodile raptor drake",
    "bird": "bird hawk eagle owl crow raven parrot falcon chicken vulture",
    "bat": "bat",
    "fish": "fish flatfish shark piranha whale dolphin",
    "toad": "toad frog newt",
    "serpent": "serpent snake cobra viper python eel",
    "worm": "worm swampworm leech slug maggot grub centipede",
    "beetle": "beetle bug mudbug ant wasp bee roach louse insect trilobite",
    "spider": "spider arachnoid tarantula",
    "crab": "crab shrimp lobster scorpion scorpionid",
    "squid": "squid octopus kraken tentacle jellyfish",
    "blob": "blob ooze slime jelly",
    "alien": "alien mutant goblin orc troll ogre demon zombie ghoul skeleton ghost vampire",
}
_KINDS = {word: kind for kind, words in KIND_WORDS.items() for word in words.split()}

_OTHER_COLOURS = {"gold": "yellow", "copper": "orange", "violet": "purple", "gray": "grey"}
_COLOUR = "|".join([*SKINS, *_OTHER_COLOURS])

PHRASES = {
    r"eye ?stalks?|stalked eyes": "eyes-stalks",
    r"one( [\w-]+){0,2} eye|one-eyed|cyclops": "eyes-one",
    r"three( [\w-]+){0,2} eyes|three-eyed|third eye": "eyes-three",
    r"four( [\w-]+){0,2} eyes|four-eyed": "eyes-four",
    r"five( [\w-]+){0,2} eyes|many eyes": "eyes-five",
    r"(compound|gemlike) eyes": "eyes-compound",
    r"slit-pupilled": "eyes-slit",
    r"solid( [\w-]+){1,2} eyes|eyes like polished metal": "eyes-solid",
    r"glowing( [\w-]+){0,2} eyes|eyes lit": "eyes-glowing",
    r"human-looking eyes|two( [\w-]+){0,2} eyes": "eyes-human",
    r"human-looking skin": "skin-human",
    r"antennae?": "crown-antennae ears-none",
    r"antlers?|moose|deer|stag": "crown-antlers",
    r"horns?|horned|bull|ox|goat|demon|dragon": "crown-horns",
    r"crest(ed)?": "crown-crest hair-none",
    r"earholes|no sign of ears": "ears-none",
    r"finned ears|fins|gills": "ears-fins",
    r"long pointed ears|goblin": "ears-long",
    r"pointed ears|elf|vampire": "ears-pointed",
    r"big round ears": "ears-big",
    r"(round|human-looking) ears": "ears-round",
    r"bald|no hair": "hair-none",
    r"mane": "hair-mane",
    r"mohawk": "hair-mohawk",
    r"tendrils?": "hair-tendrils",
    r"human-looking hair": "hair-human",
    r"(cat|dog|wolf|fox)[ -]?(folk|people)|feline|canine": "hide-fur ears-furry mouth-muzzle",
    r"fur|furry|shaggy( [\w-]+){1,2} coat": "hide-fur",
    r"scales|scaly|lizard[ -]?(folk|people|m[ae]n)|reptilian": "hide-scales",
    r"spots|spotted|leopard": "hide-spots",
    r"stripes|striped|tiger": "hide-stripes",
    r"tattoo(s|ed)?": "hide-tattoo",
    r"tentacle[sd]": "mouth-tentacles",
    r"mandibles": "mouth-mandibles",
    r"beak(ed)?|bird[ -]?(folk|people|m[ae]n)|avian": "mouth-beak",
    r"fang(s|ed)|vampire": "mouth-fangs",
    r"tusk(s|ed)|orc|troll|ogre": "mouth-tusks",
    r"forked tongue": "mouth-tongue",
    r"no nose": "nose-none",
    r"slits for a nose": "nose-slits",
    r"wing(s|ed)|dragon": "back-wings",
    r"tail|sting(er)?": "back-tail",
    r"spines|spiny|quills": "back-spines",
    r"beard(ed)?": "extra-beard",
    r"mo?ustache": "extra-moustache",
    r"freckle[sd]": "extra-freckles",
    r"scar(s|red)?": "extra-scar",
    r"eye ?patch": "extra-eyepatch",
    r"glasses|spectacles": "extra-glasses",
    r"goggles": "extra-goggles",
    r"skeleton": "head-skull skin-white",
    r"zombie|ghoul": "hide-stitches skin-lime",
    r"ghost": "head-vapour skin-white",
    r"pirate": "hat-tricorn",
    r"cultist|monk|assassin|thief": "hat-hood outfit-poncho",
    r"guard|officer|police|captain": "hat-cap outfit-uniform",
    r"soldier|trooper|marine|mercenary|knight": "outfit-armour",
    r"doctor|medic|nurse": "outfit-medic",
    r"scientist|professor|scholar": "outfit-labcoat",
    r"wizard|witch|priest|psion|noble": "outfit-collar",
}
"""The features that each pattern stands for. An earlier one wins a slot."""
_PATTERNS = {re.compile(rf"(?<!no )\b(?:{each})\b"): it for each, it in PHRASES.items()}


@lru_cache(maxsize=256)
def features_in(text: str) -> tuple[str, ...]:
    """Return the features that a name or a description mentions."""
    text = text.lower()
    features = [each for pattern, each in _PATTERNS.items() if pattern.search(text)]
    for slot, colours, nouns in (
        ("skin", SKINS, "skin|skinned|scales|fur|coat"),
        ("dye", HAIR_COLOURS, "hair|haired|mane|mohawk"),
    ):
        if found := re.search(rf"\b({_COLOUR})[ -](?:{nouns})\b", text):
            colour = _OTHER_COLOURS.get(found[1], found[1])
            features += [f"{slot}-{colour}"] if colour in colours else []
    return tuple(features)


def kind_in(name: str) -> str | None:
    """Return the kind that a name suggests. Its last telling word decides, as in "Lion-Worm"."""
    for word in reversed(re.findall(r"[a-z]+", name.lower())):
        if kind := _KINDS.get(word) or _KINDS.get(word.removesuffix("s")):
            return kind
    return None


def face_from_name(name: str, kinds: str, *features: str) -> Face:
    """Return the face of whatever has this name. If that suggests no kind, it is one of `kinds`."""
    kind = kind_in(name) or pick(kinds.split(), name)
    return Face.of(kind, seed_from(name), *features, *features_in(name))
