"""The tables that make a world, laid out for the rules reference."""

from rules.catalogue import Catalogue, Table
from rules.machinations.worlds import societies
from rules.machinations.worlds.features import FEATURES
from rules.machinations.worlds.planets import SIZE_TABLE, SIZES, TYPE_TABLE, TYPES
from rules.machinations.worlds.plot_hooks import BLANKS, HOOKS
from rules.machinations.worlds.stars import EXOTIC_COLOURS, STARS


def _describe_hook(text: str) -> str:
    """Return a plot hook with every choice for its blank written out."""
    blank = BLANKS.get(text)
    return text.format(" or ".join(word for _, word in blank.rows)) if blank else text


WORLDS = Catalogue("Worlds", *TYPES)
WORLD_TABLES = [
    *(table.printed(str.capitalize) for table in (STARS, EXOTIC_COLOURS, TYPE_TABLE)),
    SIZE_TABLE.printed(lambda key: f"{SIZES[key].name}, with d6{SIZES[key].moons} moons"),
    societies.GOVERNMENTS.printed(),
    Table("Authority", ("d6 - d6", "Result"), [*societies.AUTHORITY.items()]),
    Table("Individualism", ("d6 - d6", "Result"), [*societies.INDIVIDUALISM.items()]),
    societies.ALLEGIANCES.printed(),
    societies.RELIGIONS.printed(),
    societies.BELIEVERS.printed(),
    societies.POPULATIONS.printed(lambda people: f"d10 × {people:,}"),
    societies.CULTURES.printed(),
    FEATURES.printed(),
    HOOKS.printed(_describe_hook),
]
