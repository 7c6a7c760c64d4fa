"""Make `static/emblems` hold exactly the icons that are used. `make emblems` runs this."""

import json
import re
import sys
from importlib import import_module
from pathlib import Path

from campaign.core.emblems import CRESTS, DEFAULTS, HOMEBREW_KINDS, HOMEBREW_SHELVES
from rules.registry import GAMES

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "static/emblems"
INK = "#1a1030"
NAMED_IN_A_TEMPLATE = re.compile(r"""\bemblem[ =]["']([a-z0-9-]+)["']""")
"""Finds `{% emblem "name" %}`, and `emblem="name"` that is handed to another template."""


def used_emblems() -> set[str]:
    """Return the name of every emblem in a table or a template."""
    names = {*DEFAULTS.values(), *HOMEBREW_SHELVES.values(), *CRESTS}
    names.update(name for name, _ in HOMEBREW_KINDS.values())
    for game in GAMES:
        for table in import_module(f"campaign.games.{game}.emblems").EMBLEMS.values():
            names.update(table.values())
    for template in (ROOT / "templates").rglob("*.html"):
        names.update(NAMED_IN_A_TEMPLATE.findall(template.read_text()))
    return names


def copy_emblems(source: Path) -> None:
    """Replace the folder's icons with the used ones from the npm package's `icons.json`."""
    icons = json.loads(source.read_text())["icons"]
    names = used_emblems()
    if unknown := names - icons.keys():
        sys.exit(f"game-icons has no icon called {', '.join(sorted(unknown))}.")
    for old in FOLDER.glob("*.svg"):
        old.unlink()
    for name in names:
        shapes = icons[name]["body"].replace("currentColor", INK)
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512">{shapes}</svg>\n'
        (FOLDER / f"{name}.svg").write_text(svg)


if __name__ == "__main__":
    copy_emblems(Path(sys.argv[1]))
