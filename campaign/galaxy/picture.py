"""A world as it looks from space, as a small value that fits in an address, and its drawing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from django.urls import reverse

from campaign.galaxy.models import World
from campaign.pictures.drawing import render_svg
from campaign.pictures.faces import pick
from rules.machinations.worlds.planets import DEATHWORLD
from rules.machinations.worlds.stars import colours_of

# fmt: off
RADII = {
    "asteroid": 42, "planetoid": 41, "tiny": 45, "small": 50, "medium": 55, "large": 59,
    "huge": 62, "rocky-megaplanet": 66, "small-gas-giant": 60, "medium-gas-giant": 65,
    "large-gas-giant": 70, "gaseous-megaplanet": 75,
}
TYPE_COLOURS = {
    # The ground, and the patches on it.
    "desert": ("#ffc35c", "#e88a3a"), "ice": ("#a8e4fa", "#ffffff"),
    "tundra": ("#8fb5a0", "#f2f7f7"), "plains": ("#b9d94f", "#f5dd6b"),
    "vacuum": ("#c2bfd1", "#8b87a3"), "mixed": ("#3d9bf0", "#6fd063"),
    "forest": ("#58b865", "#23824e"), "jungle": ("#159a6b", "#8fe03f"),
    "mountain": ("#b08f78", "#85685e"), "volcanic": ("#5c4054", "#ff6a2a"),
    "waste": ("#9c8f55", "#c8f53a"), "city": ("#7580c2", "#ffd84d"),
    "tropical": ("#2fd6c8", "#62cf4a"), "island": ("#3cbcf5", "#ffe6a0"),
    "water": ("#2b73e8", "#9bd8ff"), "exotic": ("#e060e8", "#6ff5da"),
    "tomb": ("#8b7fa3", "#e8dfc6"), DEATHWORLD: ("#c2344a", "#7a1c3d"),
}
SUN_COLOURS = {
    "white": "#ffffff", "blue": "#8ec5ff", "yellow": "#ffdf4f", "red": "#ff5f52",
    "orange": "#ffa03a", "brown": "#b07a52", "green": "#79e2a6", "purple": "#c58bff",
    "ultraviolet": "#8a6bff", "infrared": "#c2344a", "black": "#0a0616",
}
# fmt: on
SUN_RADII = {"dwarf": 11, "star": 17, "giant": 25, "supergiant": 40}
SUN_PLACES = [(-118, -50, 1), (-72, -72, 0.5), (-138, 8, 0.45)]
"""Where each sun is, and how large for its kind."""
MOON_PLACES = [
    (100, -42, 12),
    (-94, 50, 9),
    (124, 36, 7),
    (72, -72, 5),
    (-126, 70, 4),
    (142, -8, 4),
]
SIGHTS = {
    "rings": r"\brings?\b|\bringed\b",
    "stations": r"space stations?|wrecks|two fleets|space lanes",
    "auroras": r"auroras?",
}
"""What can be seen from orbit, with the words for it in what a world is known for."""
SKIES = [("#231454", "#42239a"), ("#101c4f", "#1b4a9c"), ("#2e1042", "#7a1f6e")]
MOST_TYPES = 3


def _any_of(words: Iterable[str]) -> str:
    """Return a pattern that matches any one of these words."""
    return f"(?:{'|'.join(words)})"


CODE = re.compile(
    rf"(?P<size>{_any_of(RADII)})\.(?P<seed>[0-9]{{1,4}})\.(?P<moons>[0-{len(MOON_PLACES)}])"
    rf"(?P<types>(?:\.{_any_of(TYPE_COLOURS)}){{0,{MOST_TYPES}}})"
    rf"(?P<suns>(?:\.{_any_of(SUN_COLOURS)}-{_any_of(SUN_RADII)}){{1,{len(SUN_PLACES)}}})"
    rf"(?P<sights>(?:\.{_any_of(SIGHTS)}){{0,{len(SIGHTS)}}})"
)


@dataclass(frozen=True)
class WorldPicture:
    """Only what anyone who knows of a world could see from orbit."""

    size: str
    seed: int
    moons: int
    types: tuple[str, ...]
    suns: tuple[str, ...]
    """Each is a colour and a size, such as `red-giant`."""
    sights: tuple[str, ...]

    @classmethod
    def of(cls, world: World) -> Self:
        suns = [
            f"{colour}-{_sun_size(star)}"
            for star in re.split(r",|;|\band\b", world.stars.lower())
            if star.strip()
            for colour in colours_of(star)
        ]
        return cls(
            world.size,
            100 * world.column + world.row,
            min(world.moons, len(MOON_PLACES)),
            tuple(sorted(world.types, key=lambda key: key != DEATHWORLD)[:MOST_TYPES]),
            tuple(suns[: len(SUN_PLACES)] or ["white-star"]),
            tuple(key for key, words in SIGHTS.items() if re.search(words, world.feature, re.I)),
        )

    @classmethod
    def from_code(cls, code: str) -> Self | None:
        """Return the picture that has this code, if there is one."""
        if not (found := CODE.fullmatch(code)):
            return None
        lists = (tuple(found[name].split(".")[1:]) for name in ("types", "suns", "sights"))
        return cls(found["size"], int(found["seed"]), int(found["moons"]), *lists)

    @property
    def url(self) -> str:
        words = [self.size, self.seed, self.moons, *self.types, *self.suns, *self.sights]
        return reverse("world-picture", args=[".".join(map(str, words))])

    def draw(self) -> str:
        """Return it as an SVG document. A second type takes the south of the globe."""
        lands = [key for key in self.types if key != DEATHWORLD][:2] or self.types[:1] or ["vacuum"]
        suns = [each.split("-") for each in self.suns]
        context = {
            "picture": self,
            "scale": str(RADII[self.size] / 50),
            "lands": [(key, *TYPE_COLOURS[key]) for key in lands],
            "is_gas": "gas" in self.size,
            "is_deadly": DEATHWORLD in self.types,
            "sky": SKIES[self.seed % len(SKIES)],
            "tilt": pick(["-22", "-14", "-6", "8", "16"], self.seed),
            "moons": MOON_PLACES[: self.moons],
            "suns": [
                (x, y, str(SUN_RADII[size] * share / 20), SUN_COLOURS[colour], colour == "black")
                for (colour, size), (x, y, share) in zip(suns, SUN_PLACES, strict=False)
            ],
        }
        return render_svg("pictures/world/world.svg", context)


def _sun_size(star: str) -> str:
    """Return the key in `SUN_RADII` for a star's description."""
    return next((size for size in ("supergiant", "giant", "dwarf") if size in star), "star")
