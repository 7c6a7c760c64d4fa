"""Drawing a face as SVG."""

import re
from collections.abc import Mapping
from colorsys import rgb_to_hls

from django.template.loader import render_to_string

from campaign.pictures.faces import Face, pick
from campaign.pictures.parts import (
    HAIR_COLOURS,
    HUMAN_HEADS,
    HUMAN_MOUTHS,
    KINDS,
    MACHINES,
    PEOPLE,
    SKINS,
    SLOTS,
)

INK = "#1a1030"
CREAM = "#fff3d6"
GROUNDS = [
    # A background and the colour of its pattern. Neighbours differ most, for copies of one face.
    ("#ffc933", "#ffe585"),
    ("#2b6be4", "#5c9bff"),
    ("#f0483c", "#ff8662"),
    ("#19b8a6", "#6fe6cf"),
    ("#ff6fb5", "#ffaad2"),
    ("#8fd13f", "#c9f07a"),
    ("#7a45d6", "#a97cf5"),
    ("#ff8a2a", "#ffbb5c"),
    ("#58d3f0", "#b0f0fa"),
    ("#b81f6b", "#e8549a"),
    ("#1c8a55", "#4fc47c"),
    ("#f5e3b8", "#ffffff"),
]
CLOTHS = ["#e23d4b", "#2f6fe0", "#f5b324", "#1fa37a", "#8a4fd8", "#f07a2a", "#46406e", "#22b5cf"]
PATTERNS = ["rays", "disc", "split", "burst", "rings"]

HEAD_SIZES = {
    "bulb": (-31, 22),
    "cone": (-30, 20),
    "hammer": (-22, 33),
    "pear": (-24, 24),
    "wedge": (-26, 25),
    "rock": (-29, 25),
    "goo": (-28, 24),
    "box": (-25, 24),
    "dome": (-28, 25),
    "can": (-30, 19),
}
"""Where a head's top and side are, for what grows on it, if not where a human's are."""
HUMAN_HEAD_SIZE = (-29, 22)

TALL_HAIR = {"mohawk", "afro", "bun", "spiky", "quiff", "ponytail"}
OVER_THE_NOSE = {"tentacles", "mandibles", "beak", "muzzle", "trunk", "breather", "maw"}
"""The mouths that leave no room for a nose."""


def draw(face: Face) -> str:
    """Return the face as an SVG document."""
    seed = _seed_of(face)
    parts = parts_of(face)
    skin, shade = SKINS[parts["skin"]]
    ground, pattern = _ground_of(face)
    top, side = HEAD_SIZES.get(parts["head"], HUMAN_HEAD_SIZE)
    context = parts | {
        "skin": skin,
        "shade": shade,
        "dye": HAIR_COLOURS[parts["dye"]],
        "cloth": pick([each for each in CLOTHS if stand_apart(each, ground)], seed, "cloth"),
        "glow": pick(["#fff45c", "#7dfcff", "#ff5b6e"], seed, "glow"),
        "ground": ground,
        "pattern_colour": pattern,
        "pattern": pick(PATTERNS, seed, "pattern"),
        "facing": pick(["1", "1", "-1"], seed, "facing"),
        "tilt": pick(["-7", "-4", "0", "4", "7"], seed, "tilt"),
        "top": top,
        "side": side,
        "is_creature": face.kind not in PEOPLE,
        "is_machine": face.kind in ["robot", *MACHINES.split()],
    }
    name = "person" if face.kind in PEOPLE else f"creatures/{face.kind}"
    return render_svg(f"pictures/{name}.svg", context)


def render_svg(template: str, context: Mapping[str, object]) -> str:
    """Fill in a drawing's template, on one line. Each has the colours `ink` and `cream`."""
    svg = render_to_string(template, {"ink": INK, "cream": CREAM, **context})
    return re.sub(r"\s*\n\s*", "", svg)


def parts_of(face: Face) -> dict[str, str]:
    """Return the part in each slot: the face's own feature, or else one that its seed picks.

    Each slot is picked apart from the others, so a new feature leaves the rest as it was.
    """
    own = dict(each.split("-") for each in face.features)
    chances = dict(KINDS[face.kind])
    if own.get("hair", "none") != "none" or own.get("hat", "none") not in ("none", "bubble"):
        chances["head"] = HUMAN_HEADS
    if own.get("extra") in ("glasses", "eyepatch", "implant") or "hat" in own:
        chances["eyes"] = KINDS["human"]["eyes"]
    if face.kind == "alien" and own.keys() - {"skin", "dye", "outfit", "size"}:
        # Oddities that came by chance would hide the ones that mean something.
        chances |= {"crown": "none", "ears": "none pointed", "mouth": HUMAN_MOUTHS}
    for slot in [slot for slot, part in own.items() if part == "human"]:
        chances[slot] = KINDS[own.pop(slot)][slot]
    seed = _seed_of(face)
    parts = {slot: pick(chances.get(slot, "none").split(), seed, slot) for slot in SLOTS} | own
    return parts | dict.fromkeys(_crowded_out(parts) - own.keys(), "none")


def _crowded_out(parts: dict[str, str]) -> set[str]:
    """Return the slots that must be empty for the other parts to fit."""
    slots = set()
    if parts["head"] not in HUMAN_HEADS.split() or parts["hide"] in ("fur", "scales", "chitin"):
        slots.add("hair")
    if parts["hair"] in TALL_HAIR and (parts["crown"], parts["hat"]) != ("none", "none"):
        slots.add("hair")
    if parts["eyes"] in ("three", "four", "five") and parts["hair"] != "tendrils":
        slots.add("hair")
    if parts["hat"] != "none":
        slots |= {"crown", "extra"}
    if parts["hat"] == "mask":
        slots.add("ears")
    if parts["mouth"] in OVER_THE_NOSE or parts["eyes"] == "one":
        slots |= {"nose", "extra"}
    if parts["eyes"] not in KINDS["human"]["eyes"].split():
        slots.add("extra")
    if parts["extra"] in ("beard", "moustache") and {"lashes", "lips"} & {*parts.values()}:
        slots.add("extra")
    if parts["eyes"] == "stalks":
        slots |= {"crown", "hair"}
    if parts["head"] in ("hammer", "skull", "flame", "vapour", "rock"):
        slots |= {"ears", "nose"}
    return slots


def _seed_of(face: Face) -> str:
    """Return what picks the parts. Copies of a person are different people, but beasts match."""
    return f"{face.seed}/{face.copy if face.kind in PEOPLE else 0}"


def _ground_of(face: Face) -> tuple[str, str]:
    """Return a background that the skin stands out from. Each copy of a face takes the next."""
    skin, _ = SKINS[parts_of(Face(face.kind, face.seed, face.features))["skin"]]
    grounds = dict(each for each in GROUNDS if stand_apart(each[0], skin))
    colours = [*grounds]
    first = colours.index(pick(colours, face.seed, "ground"))
    ground = colours[(first + face.copy) % len(colours)]
    return ground, grounds[ground]


def stand_apart(one: str, other: str) -> bool:
    """Say whether two colours differ plainly: in hue, or greatly in lightness."""
    (hue, light, _), (other_hue, other_light, _) = (
        rgb_to_hls(*(each / 255 for each in bytes.fromhex(colour[1:]))) for colour in (one, other)
    )
    return 0.15 < (hue - other_hue) % 1 < 0.85 or abs(light - other_light) > 0.38
