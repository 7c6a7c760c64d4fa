"""The features that show each class, race, trait, witch mark, retainer and enemy on a face.

Where two entries of a table want the same slot, the earlier one gets it.
"""

OUTFITS = {
    "expert": "outfit-jacket",
    "killer": "outfit-armour",
    "psion": "outfit-collar",
    "scholar": "outfit-labcoat",
}

RACES = {
    "human": "human",
    "urlanth female": "human skin-blue ears-pointed eyes-lashes extra-gem",
    "urlanth male": "human skin-blue ears-pointed head-long",
    "xef": "alien head-vapour eyes-glowing ears-none crown-none",
    "kattimah": "alien head-pear crown-spikes mouth-frown eyes-angry",
    "hesk": "human skin-red nose-slits",
}
"""A kind and its features, by the race's name in lower case."""

ROBOT_TRAITS = frozenset(["avatar", "brother-machine", "code-body", "interface"])

BIRD = "mouth-beak crown-crest ears-none"
"""For a race that both flies and has keen sight."""

BODY_TRAITS = {
    "fire": "head-flame skin-orange ears-none crown-none",
    "air": "head-vapour ears-none",
    "water": "head-goo skin-blue ears-none",
    "earth": "head-rock skin-brown hide-cracks",
    "stone-body": "head-rock skin-grey hide-cracks",
    "rocky": "head-rock hide-cracks",
    "goo-body": "head-goo ears-none",
    "immaterial": "head-vapour eyes-glowing",
    "energistic": "head-flame eyes-glowing back-aura",
    "dead-flesh": "head-skull skin-white hide-stitches",
    "gasbag": "head-bulb",
    "tentacles": "mouth-tentacles back-tentacles",
    "chitin": "hide-chitin mouth-mandibles crown-antennae head-wedge ears-none",
    "fur": "hide-fur ears-furry mouth-muzzle",
    "scales": "hide-scales",
    "flight": "back-wings",
    "shell": "back-shell",
    "shell-bonus": "back-shell",
    "spines": "crown-spikes back-spines",
    "flowering": "crown-flower",
    "fruiting": "crown-leaves",
    "tail": "back-tail",
    "coils": "mouth-tongue hide-scales back-tail",
    "colony": "eyes-five hide-spots",
    "separate": "eyes-five",
    "parasite": "eyes-stalks",
    "engulf": "mouth-maw",
    "true-shapeshifting": "head-goo",
    "shapeshifting": "head-goo",
    "limited-shapeshifting": "head-goo",
    "no-vitals": "eyes-stalks",
    "venom": "mouth-fangs",
    "paralytic": "mouth-fangs",
    "natural-weapons": "crown-horns mouth-fangs",
    "fire-breathing": "mouth-maw",
    "dart": "mouth-trunk",
    "water-breathing": "ears-fins",
    "swimming": "ears-fins",
    "echo-location": "ears-big",
    "bioluminescent": "hide-lights",
    "warning-sign": "hide-stripes",
    "camouflage": "hide-spots",
    "poisonous": "hide-spots",
    "electrosense": "crown-antennae",
    "vibration-sense": "crown-antennae",
    "uv-vision": "eyes-compound",
    "extra-action": "back-tentacles",
    "frozen": "skin-white",
    "boiling": "skin-red",
}
"""The traits that no human has."""

OTHER_TRAITS = {
    "large": "size-large",
    "small": "size-small",
    "cybernetics": "extra-implant",
    "sealed-system": "hat-bubble",
    "toxic-gas": "mouth-breather",
    "unusual-chemistry": "mouth-breather",
    "electroshock": "back-aura",
    "power-up": "back-aura",
    "psi-power": "extra-gem",
    "psi-talent": "extra-gem",
    "mind-control": "eyes-glowing",
    "infrared-vision": "eyes-glowing",
    "night-vision": "eyes-slit",
    "acute-hearing": "ears-long",
    "fear-attack": "mouth-maw",
    "queen": "crown-tiara",
    "hi-g-adapted": "head-square",
    "narrow": "head-long",
}

WITCH_MARKS = {
    "agape": "mouth-maw",
    "all-the-better-to-see-you-with": "eyes-slit",
    "angelic": "crown-halo",
    "austin": "head-rock skin-grey hide-cracks",
    "balanced": "hide-scales hair-none",
    "big-brain": "head-bulb",
    "charge": "back-aura",
    "cry-me-a-river": "hide-spots",
    "decay": "hide-stitches",
    "enormulous": "size-large",
    "eye-see-you": "eyes-five",
    "fanged": "mouth-fangs",
    "fearsome-face": "mouth-maw eyes-angry",
    "for-the-birds": "crown-crest hair-none",
    "glowing": "back-aura",
    "grasping-arm": "back-tentacles",
    "heavyset": "head-round size-large",
    "horned": "crown-horns",
    "jasper": "back-tail",
    "killing-b": "hide-spots",
    "living-skeleton": "head-skull skin-white",
    "minds-eye": "eyes-three",
    "monkey-see": "back-tail",
    "mushtool": "crown-leaves hide-lights",
    "neem": "eyes-glowing",
    "norman": "crown-spikes back-spines",
    "nosy": "mouth-trunk",
    "now-with": "back-wings",
    "ooze": "head-goo",
    "paisley": "hide-tattoo",
    "pelt": "hide-fur",
    "rapunzel": "hair-long",
    "shades": "skin-silver",
    "shock": "back-shell",
    "small-stature": "size-small",
    "stalks": "crown-antennae",
    "strange-skin": "skin-purple",
    "studded": "crown-spikes",
    "super-sonic": "ears-big",
    "the-fog": "head-vapour",
    "throwing-the-horns": "skin-silver hide-plates",
    "trippy": "hide-stripes",
    "unibrow": "eyes-one",
    "wag": "back-tail",
    "walk-with-me": "head-flame skin-orange",
    "wiggins": "dye-green",
    "wire": "back-spines",
    "wooden": "crown-leaves hide-cracks",
}

RETAINERS = {
    "accountant": "outfit-suit extra-glasses",
    "assassin": "outfit-poncho hat-hood",
    "driver": "outfit-jacket extra-goggles",
    "engineer": "outfit-overalls extra-goggles",
    "expert": "outfit-labcoat",
    "guide": "outfit-poncho",
    "medic": "outfit-medic",
    "mercenary": "outfit-armour",
    "pilot": "outfit-spacesuit hat-bubble",
    "ship-captain": "outfit-uniform hat-cap",
    "ship-crew": "outfit-spacesuit",
    "skilled-worker": "outfit-overalls",
    "spy": "outfit-suit",
    "trainer": "outfit-jacket",
    "unskilled-worker": "outfit-overalls",
    "valet": "outfit-suit",
}
"""By the retainer's key or, where there are several grades, its first word."""

ENEMIES = {
    "civilian-rabble": "human mouth-shout eyes-angry",
    "security-guard": "human mouth-frown hat-cap outfit-uniform",
    "planetary-guard": "human hat-cap outfit-armour",
    "urlanth-space-marine": "human hat-helmet outfit-armour dye-blue",
    "kikuratt-assassin": "alien hat-hood outfit-poncho eyes-slit mouth-muzzle back-tail",
    "northstar-stormtrooper": "human hat-helmet outfit-armour dye-black",
    "weefles-the-thief": "alien head-goo ears-none eyes-stalks mouth-tentacles "
    "hide-lights outfit-jacket",
    "eight-armed-kid": "alien skin-pink eyes-angry head-bulb mouth-tentacles "
    "back-tentacles hat-bubble outfit-poncho",
    "captain-klepp": "alien hat-tricorn extra-eyepatch eyes-angry mouth-grin outfit-uniform",
    "princess-glorion-urlanth": "human skin-blue ears-pointed eyes-lashes mouth-lips hair-long "
    "head-heart crown-tiara extra-none outfit-collar",
    "hullskitter": "beetle",
    "hullskitter-swarm": "beetle eyes-three back-wings",
    "grun-hound": "hound",
    "lurking-death": "boulder skin-grey back-tail hide-cracks",
    "arcturan-mega-shrew": "rodent hide-fur back-tail",
    "arboreal-jaspering-shrimp": "crab",
    "clone-mercenary": "human head-square hair-buzz skin-tan dye-black hide-tattoo outfit-armour",
    "darmok-feldcarp": "alien skin-green hide-scales eyes-slit mouth-tongue outfit-uniform",
    "galton-boudrey": "alien hide-scales back-shell eyes-angry mouth-tusks hat-cap outfit-uniform",
    "bokaboo": "bird crown-crest",
    "northstar-marine": "human hat-helmet outfit-armour dye-red",
    "northstar-marine-fodder": "human hat-helmet outfit-armour dye-orange",
    "sergeant-benson": "human head-square hair-buzz eyes-angry mouth-grit extra-scar outfit-armour",
}
"""A kind and its features."""

BEAST_SHAPES = {
    "flies": "bird bat",
    "flight": "bird bat",
    "swims": "fish squid",
    "walks and swims": "toad crab lizard",
    "burrows": "worm rodent",
    "tentacles": "squid",
    "chitin": "beetle spider",
    "coils": "serpent",
    "goo-body": "blob",
    "no-vitals": "blob",
    "stone-body": "boulder",
    "water-breathing": "fish",
    "swimming": "toad fish",
    "shell": "crab",
    "scales": "lizard serpent",
    "fur": "hound cat rodent grazer",
}
"""The kinds that suit a way of moving or a trait."""
ANY_BEAST = "hound cat grazer rodent lizard beetle spider"
BEAST_SLOTS = ("skin", "crown", "hide", "back", "size")
"""A beast's drawing has its own head and mouth, and no clothes."""
