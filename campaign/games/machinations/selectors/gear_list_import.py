"""Reading the gear list of a character from a paper campaign."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from campaign.market.services.inventory import MOST_IN_A_STACK
from rules.catalogue import respelt
from rules.errors import Fault, Invalid, refuse
from rules.game import coin_of
from rules.machinations.catalogues import Content
from rules.machinations.equipment.cybernetics import Implant
from rules.parsing import Json
from rules.registry import GAMES

COIN = coin_of(GAMES["machinations"])
MOST_LINES = 100
COUNT = r"\d{1,3}(?:,\d{3})+|\d+"
UNIT = (
    r"(?:ft|foot|feet|inch(?:es)?|yards?|[mck]?m|metres?|meters?|kg|kilos?|g|grams?|lbs?|pounds?"
    r"|oz|ounces?|tons?|tonnes?|ml|litres?|liters?|pints?|gallons?|gauge|cal|gp"
    r"|hours?|days?|nights?|weeks?|months?|years?)\b"
)
BEFORE = re.compile(rf"(?P<count>{COUNT})(?:x|\s*[×*]|\s+x\s|\s(?!\s*{UNIT}))\s*(?P<name>.+)", re.I)
AFTER = re.compile(rf"(?P<name>.+?)\s*(?:\(|[\s(]x|\(?[×*])\s*(?P<count>{COUNT})\)?", re.I)
NUMBERED = re.compile(r"^\d+[.)]\s+")
BULLET = " \t-•,;"
IN_USE = re.compile(r"\s*[(\[,:–-]\s*(?:worn|wearing|equipped|wielded|in hand)[)\]]?", re.I)
REMARK = re.compile(r"\s*[(\[](?![x×*]?\s*[\d,]+[)\]])(?P<remark>[^()\[\]]+)[)\]]$", re.I)
"""In brackets at the end, unless that is a count."""
CASH = re.compile(
    r"(?:(?:cash|money|purse|gold|gp)[\s:]+)?(?P<amount>\d[\d,. ]*?\s*(?:gp|gc)?)"
    r"(?:\s*(?:in cash|cash|gold(?: pieces| coins)?))?",
    re.I,
)


def _words(name: str) -> frozenset[str]:
    """Return a name's words without order or plurals, so that `Rope, Climbing` finds its ware."""
    return frozenset(word.removesuffix("s") for word in re.findall(r"\w+", respelt(name)))


def _goods_by_name(content: Content) -> dict[frozenset[str], Json]:
    """Return the goods of each priced ware and ready-made design on offer, by its `_words`."""
    wares: dict[frozenset[str], Json] = {
        _words(ware.name): {"kind": kind, "base": ware.key}
        for kind, shelf in content.wares.shelves.items()
        for ware in shelf
        if ware.price
    }
    return wares | {_words(sample.name): sample.goods.as_json() for sample in content.designs}


@dataclass
class PaperGear:
    """What a gear list holds, and the lines of it that could not be read."""

    items: list[Json] = field(default_factory=list)
    """Ready for `grant_item`, in an order in which they can be granted."""
    money: int = 0
    faults: list[Fault] = field(default_factory=list)


def read_paper_gear(text: str, content: Content) -> PaperGear:
    """Read one item or sum of money a line, as `2 x Climbing Rope`, `Idol @ 300` or `50 gp`.

    A name from the shop brings its statistics and its price. Anything else is just a name.
    """
    paper_gear = PaperGear()
    wares = _goods_by_name(content) if text else {}
    # Of two suits or weapons, the one that is granted first is equipped.
    for line in sorted(_lines(text), key=lambda line: not IN_USE.search(line)):
        try:
            if len(line) > 120:
                raise ValueError("A line can have at most 120 characters.")
            unnumbered = NUMBERED.sub("", line)
            if cash := CASH.fullmatch(unnumbered):
                paper_gear.money += COIN.parse(cash["amount"])
            else:
                paper_gear.items.append(_read_item(IN_USE.sub("", unnumbered), wares))
        except ValueError as error:
            paper_gear.faults.append(Fault("gear", f"“{line[:60]}”: {error}"))
    paper_gear.items.sort(key=lambda item: _needs_another_implant(item, content))
    return paper_gear


def items_to_grant(text: str, content: Content) -> list[Json]:
    """Return the list's items, or refuse it, naming each line that cannot be read."""
    if len(_lines(text)) > MOST_LINES:
        raise Invalid(Fault("gear", f"The gear list can have at most {MOST_LINES} lines."))
    paper_gear = read_paper_gear(text, content)
    refuse(paper_gear.faults)
    return paper_gear.items


def _lines(text: str) -> list[str]:
    """Return the lines that hold something, without their bullets."""
    stripped = (line.strip(BULLET) for line in text.splitlines())
    return [line for line in stripped if line]


def _read_item(line: str, wares: dict[frozenset[str], Json]) -> Json:
    """Return one line as the arguments of `grant_item`, or raise `ValueError`."""
    name, _, worth = (part.strip() for part in line.partition("@"))
    value = COIN.parse(worth) if worth else None
    remark = ""
    if found := REMARK.search(name):
        name = name[: found.start()]
        remark = found[0]
        if value is None and found["remark"].lower().endswith("gp"):
            with suppress(ValueError):
                value = COIN.parse(found["remark"])
                remark = ""
    name, quantity = _name_and_quantity(name)
    if not name:
        raise ValueError("It needs a name.")
    item: Json = {"quantity": quantity, "value": value}
    if goods := wares.get(_words(name + remark)):
        return item | {"goods": goods}
    if goods := wares.get(_words(name)):
        return item | {"goods": goods, "name": name + remark}
    if re.search(r"[,;]\s*[^\d\s]|[,;]\s", name):
        raise ValueError("Is that one item or several? Give each a line, or drop the separator.")
    return item | {"name": name + remark}


def _name_and_quantity(text: str) -> tuple[str, int]:
    """Split a count such as `2 x` or `(2)` from a name."""
    counted = BEFORE.fullmatch(text) or AFTER.fullmatch(text)
    if not counted:
        return text, 1
    quantity = int(counted["count"].replace(",", ""))
    if not 1 <= quantity <= MOST_IN_A_STACK:
        raise ValueError(f"The quantity is from 1 to {MOST_IN_A_STACK:,}.")
    return counted["name"], quantity


def _needs_another_implant(item: Json, content: Content) -> bool:
    """Return whether it is an implant that can be fitted only after another."""
    goods = item.get("goods", {})
    ware = content.wares.shelves[goods["kind"]][goods["base"]] if goods else None
    return isinstance(ware, Implant) and bool(ware.needs)
