"""Drawing a craft's picture as SVG.

Each hull has a template in `templates/pictures/craft/hulls/`, with its nose to the right. Its
`Frame` says where the parts go that any hull can have.
"""

from collections import Counter
from typing import NamedTuple

from campaign.pictures.drawing import GROUNDS, render_svg, stand_apart
from campaign.pictures.faces import pick
from campaign.starships.colours import COLOURS
from campaign.starships.picture import Gun, ShipPicture
from rules.machinations.equipment.hulls import SHIPS, SPEEDS, VEHICLES, Hull


class Frame(NamedTuple):
    """Where a hull takes its parts. A place is "x y", or "x y size"."""

    zoom: str
    depth: int
    """From the middle of the hull to its keel."""
    nose: str
    flank: str
    """The middle of the side, where the windows, doors and badges are."""
    hold: str
    """Where the cargo pods start. They hang below a ship, and stand on a vehicle."""
    engines: str
    masts: str
    """For the sensors, the science suite, the fabber or winding key, and the periscope."""
    mounts: str
    """For the guns, in order. `^` is on top, `v` below and `o` on the side."""
    wheels: str = ""
    ring: int = -80
    """How far along a ship its warp drive's ring is."""


# fmt: off
FRAMES = {
    "fighter-hopper": Frame(
        ".86", 22, "130 4", "2 1 .72", "-4 21 .8", "-84 0 1",
        "-34 -22 .8, -12 -23 .7, -56 -20 .8, 2 -22 .8",
        "v 62 18, o -62 45, ^ -14 -23, v 92 13, ^ 90 -10, o -88 -58, ^ -38 -22, v 36 20, "
        "o -50 29, o -72 -38, o 70 6, o -62 -2",
        ring=-58,
    ),
    "frigate-transport": Frame(
        ".93", 36, "126 0", "4 0 1", "-12 35 1", "-96 0 1.15",
        "-26 -36 1, 2 -37 1, -52 -33 1, 56 -34 1",
        "^ 32 -36, v 66 30, ^ -14 -37, v 92 21, ^ 62 -32, o 84 -22, ^ -40 -35, v 40 34, "
        "o 84 11, o -92 52, o -92 -52, ^ 9 -37",
    ),
    "cruiser-heavy-transport": Frame(
        ".98", 30, "148 -2", "-38 0 .92", "-48 29 1", "-112 -15 .8, -112 15 .8",
        "-44 -62 .9, 40 -22 .9, -92 -29 1, 96 -34 1",
        "^ -2 -29, v 88 31, ^ 82 -35, v 38 21, ^ 30 -22, v 4 29, ^ -86 -29, ^ 108 -31, "
        "o 58 2, o 88 12, v 112 29, ^ 54 -22",
        ring=24,
    ),
    "battleship-bulk-transport": Frame(
        ".97", 40, "150 -8", "-14 2 1.05", "-42 39 1", "-122 -24 .7, -126 0 .8, -122 24 .7",
        "-74 -47 1, -2 -47 .9, -102 -35 1, 124 -30 1",
        "^ 52 -35, ^ 90 -33, ^ 20 -47, v 72 38, v 36 39, ^ -96 -35, o 64 14, o 68 -14, "
        "v 104 34, o 98 8, ^ 122 -30, o -108 2",
        ring=-98,
    ),
    "personal-transport": Frame(
        ".88", 22, "112 6", "8 5 .66", "-58 -15 .75", "-82 5 .8",
        "-70 -16 .9, 0 0, -40 -14 .9, 72 -20 .9",
        "^ 82 -15, o 70 10, ^ -72 -15, o -56 6, ^ 58 -23, ^ -48 -15, o 90 2, o 48 -12, "
        "^ 98 -6, o -68 -4, o 46 18, o -36 18",
        "-52 26 1.15, 74 26 1.15",
    ),
    "group-transport": Frame(
        ".95", 24, "124 8", "4 3 .74", "-76 -18 .8", "-102 8 .75",
        "-56 -16 1, 0 0, -84 -22 1, 24 -46 .9",
        "^ 4 -50, ^ 80 -14, ^ -64 -16, o -76 -4, ^ 102 -9, ^ -24 -43, ^ 32 -43, o 70 -3, "
        "^ -90 -24, o 96 2, ^ 60 -16, o -94 -14",
        "-62 28 .95, 78 28 .95",
    ),
    "cargo-transport": Frame(
        "1", 26, "124 10", "-36 -9 1.05", "-68 -39 .9", "-112 8 .8",
        "20 -39 .9, 0 0, -10 -39 1, 80 -43 .9",
        "^ 68 -43, ^ 14 -39, ^ -20 -39, o 66 6, ^ -52 -39, ^ -84 -39, ^ 90 -40, o 96 8, "
        "^ 38 -39, ^ -104 -39, o 32 -22, o -100 -24",
        "-80 30 .9, -40 30 .9, 82 30 .9",
    ),
    "oversize": Frame(
        "1.02", 30, "136 6", "-18 -6 1.1", "-82 -37 .85", "-124 -14 .65, -124 12 .65",
        "56 -66 .75, 0 0, -50 -37 1, 110 -19 1",
        "^ 110 -19, ^ 4 -53, ^ -58 -37, o 68 -14, ^ 58 -66, o 100 4, ^ -92 -37, ^ -24 -53, "
        "o 68 12, ^ 82 -37, o -102 -8, o -100 14",
        "-96 36 .8, -58 36 .8, -20 36 .8, 18 36 .8, 56 36 .8, 94 36 .8",
    ),
}
SCORCHES = ["34 8 1", "-56 -10 1.1", "78 -4 .9", "-14 -16 1.2", "-80 12 1.1"]
SPARKS = {
    # The criticals that show only as a burst of sparks, and where.
    "sensors-hit": "-30 -44", "buckled-structure": "12 24", "damaged-stabiliser": "-92 -34",
    "plating-compromised": "-44 22", "controls-damaged": "76 -20", "cargo-deck-holed": "-16 40",
    "hyperdrive-damaged": "-68 -46", "engine-damaged": "-102 14",
}
# fmt: on
SKIES = [("#231454", "#38208a"), ("#101c4f", "#1a3a85"), ("#2e1042", "#5c1a63")]
FLAG_COLOURS = ["crimson", "gold", "emerald", "cobalt", "cream", "pink", "midnight", "sky"]
FLAGS = 10
"""Enough for any serial number, at one of eight colours for each flag."""
BRIGHT_GROUNDS = 9
"""So many of the faces' backgrounds are bright enough for the sun behind a craft."""
MOST_PODS = 8
BURNT_OUT = {"paint": "#6f6888", "trim": "#4d4668"}


def draw(picture: ShipPicture) -> str:
    """Return the picture as an SVG document, twice as wide as it is tall unless it is square."""
    frame = FRAMES[picture.hull]
    is_ship = picture.hull in SHIPS
    hull = (SHIPS if is_ship else VEHICLES)[picture.hull]
    has = Counter({key.replace("-", "_"): count for key, count in picture.marks.items()})
    is_dark = bool(has["power_out"] or has["wreck"])
    speed = SPEEDS.index(hull.speed) + has["faster"] - has["slower"]
    thrust = 0 if is_dark or has["engine_destroyed"] else max(speed - has["engine_damaged"], 0)
    paint = COLOURS[picture.paint]
    suns = dict(each for each in GROUNDS[:BRIGHT_GROUNDS] if stand_apart(each[0], paint))
    sun = pick([*suns], picture.hull, picture.paint, picture.trim)
    pods = min(has["cargo_storage"] + 1, MOST_PODS) if has["cargo_storage"] else 0
    # From the nose back, so that no barrel is hidden by the turret in front of it.
    armed = sorted(
        zip(picture.guns, frame.mounts.split(", "), strict=False),
        key=lambda each: -int(each[1].split()[1]),
    )
    context = {
        "has": has,
        "times": {key: range(count) for key, count in has.items()},
        "is_ship": is_ship,
        "frame": frame,
        "scale": range(hull.scale),
        "paint": paint,
        "trim": COLOURS[picture.trim],
        "steel": "#9aa3c7",
        "iron": "#554f7d",
        "glass": "#3b3270" if is_dark else "#9ff0fa",
        "lamp": "#3b3270" if is_dark else "#fff45c",
        "is_dark": is_dark,
        "sky": SKIES[hull.scale // 2 % len(SKIES)],
        "sun": sun,
        "sunlight": suns[sun],
        "nose": _place(frame.nose),
        "flank": _place(frame.flank),
        "hold": _place(frame.hold),
        "engines": _places(frame.engines),
        "masts": _places(frame.masts),
        "wheels": _places(frame.wheels),
        "thrust": thrust,
        "flame": f"{0.3 + 0.17 * min(thrust, 6):.2f}",
        "pods": [((-12, 12, -36, 36)[at % 4], 16 * (at // 4)) for at in range(pods)],
        "flags": [COLOURS[FLAG_COLOURS[picture.serial >> 3 * at & 7]] for at in range(FLAGS)],
        "guns": [_mounted(gun, mount, hull) for gun, mount in armed],
        "scorches": [_place(each) for each in SCORCHES[: has["scorch"]]],
        "sparks": [_place(place) for key, place in SPARKS.items() if key in picture.marks],
    }
    if has["wreck"]:
        context |= BURNT_OUT | {"scorches": [_place(each) for each in SCORCHES]}
    return render_svg(f"pictures/craft/hulls/{picture.hull}.svg", context)


def _place(place: str) -> str:
    """Return the SVG transform that puts a part at a place."""
    x, y, size = [*place.split(), "1"][:3]
    return f"translate({x} {y}) scale({size})"


def _places(places: str) -> list[str]:
    return [_place(each) for each in places.split(", ") if each]


def _mounted(gun: Gun, mount: str, hull: Hull) -> dict[str, object]:
    """Return what draws a gun on its mount. It grows with its damage die and with its Scale."""
    side, x, y = mount.split()
    size = (0.62 + 0.04 * gun.sides) * (0.5 + 0.5 * min(gun.scale / hull.scale, 1))
    height = -size if side == "v" else size
    transform = f"translate({x} {y}) scale({size:.2f} {height:.2f})"
    return gun._asdict() | {"transform": transform, "is_on_the_side": side == "o"}
