"""Reading the gear list of a character from a paper campaign."""

import re

from campaign.market.inventory import MOST_IN_A_STACK
from rules import money
from rules.catalogue import respelt
from rules.errors import Fault, Invalid, refuse
from rules.machinations.goods import SHELVES
from rules.parsing import Json

MOST_LINES = 100
COUNT = r"\d{1,3}(?:,\d{3})+|\d+"
UNIT = (
    r"(?:ft|foot|feet|inch|yards?|[mck]?m|metres?|meters?|kg|lbs?|oz|litres?|liters?|gauge|cal)\b"
)
BEFORE = re.compile(rf"(?P<count>{COUNT})(?:x|\s*[×*]|\s+x\s|\s(?!\s*{UNIT}))\s*(?P<name>.+)", re.I)
AFTER = re.compile(rf"(?P<name>.+?)\s*(?:\(|[\s(]x|\(?[×*])\s*(?P<count>{COUNT})\)?", re.I)
NUMBERED = re.compile(r"^\d+[.)]\s+")


def _words(name: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in re.findall(r"\w+", respelt(name)))


WARES = {
    _words(ware.name): {"kind": kind, "base": ware.key}
    for kind, wares in SHELVES.items()
    for ware in wares
    if ware.price
}


def read_gear(text: str) -> list[Json]:
    """One item a line, as `2 x Climbing Rope` or `Idol @ 300`, ready for `grant_item`.

    A name from the shop brings its statistics and its price. Anything else is just a name.
    """
    lines = [line for typed in text.splitlines() if (line := typed.strip(" \t-•,;"))]
    if len(lines) > MOST_LINES:
        raise Invalid(Fault("gear", f"The gear list can have at most {MOST_LINES} lines."))
    items, faults = [], []
    for line in lines:
        try:
            items.append(_item(line))
        except ValueError as error:
            faults.append(Fault("gear", f"“{line[:60]}”: {error}"))
    refuse(faults)
    return items


def _item(line: str) -> Json:
    if len(line) > 120:
        raise ValueError("A line can have at most 120 characters.")
    name, _, worth = (part.strip() for part in NUMBERED.sub("", line).partition("@"))
    quantity = 1
    if counted := BEFORE.fullmatch(name) or AFTER.fullmatch(name):
        name, quantity = counted["name"], int(counted["count"].replace(",", ""))
    if not name:
        raise ValueError("It needs a name.")
    if not 1 <= quantity <= MOST_IN_A_STACK:
        raise ValueError(f"The quantity is from 1 to {MOST_IN_A_STACK:,}.")
    goods = WARES.get(_words(name))
    if not goods and re.search(r"[,;]\s*[^\d\s]|[,;]\s", name):
        raise ValueError("Is that one item or several? Give each a line, or drop the separator.")
    item: Json = {"goods": goods} if goods else {"name": name}
    return item | {"quantity": quantity, "value": money.parse(worth) if worth else None}
