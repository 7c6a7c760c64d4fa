"""The colours that a crew can paint a craft in, and those that it has until they choose."""

from collections.abc import Iterable

# fmt: off
COLOURS = {
    "crimson": "#e8384a", "orange": "#ff8a2a", "gold": "#ffc933", "lime": "#a5dc3f",
    "emerald": "#22b06e", "teal": "#1cc2b4", "sky": "#74d0f7", "cobalt": "#3572ec",
    "violet": "#9558e8", "pink": "#ff78b9", "rust": "#b8603a", "olive": "#8a9446",
    "cream": "#fff3d6", "silver": "#c5cbe3", "gunmetal": "#727a9e", "midnight": "#3b3270",
}
FACTORY_COLOURS = {
    # The first that a design has, as an option or as its hull, gives its paint and its trim.
    "killer-paint-job-bespoke": ("violet", "gold"), "killer-paint-job-luxury": ("cream", "gold"),
    "killer-paint-job-street": ("crimson", "gold"), "stealth": ("midnight", "teal"),
    "foil-hull": ("gold", "cobalt"),
    "fighter-hopper": ("cream", "crimson"), "frigate-transport": ("orange", "teal"),
    "cruiser-heavy-transport": ("sky", "crimson"),
    "battleship-bulk-transport": ("silver", "cobalt"),
    "personal-transport": ("lime", "violet"), "group-transport": ("pink", "cream"),
    "cargo-transport": ("gold", "emerald"), "oversize": ("rust", "cream"),
}
# fmt: on


def factory_colours(hull: str, options: Iterable[str]) -> tuple[str, str]:
    """Return the paint and the trim of a craft whose crew has picked none."""
    return next(colours for key, colours in FACTORY_COLOURS.items() if key in (*options, hull))
