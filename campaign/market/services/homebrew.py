"""Reading one homebrew ware, as a GM types it."""

import re
from collections.abc import Iterable

from campaign.market import hooks
from campaign.market.forms.goods import WareForm
from campaign.market.models import Homebrew
from campaign.market.models.items import effects_of
from rules.catalogue import words
from rules.errors import Fault, Invalid, refuse
from rules.game import Game, coin_of
from rules.parsing import Json

COLUMNS = {
    "name": ("name", "item", "item name", "ware"),
    "price": ("price", "cost"),
    "shelf": ("shelf", "category"),
    "summary": ("summary", "description"),
    "effects": ("effects", "effect"),
}
LENGTHS = {"name": 120, "shelf": 40, "summary": 250, "effects": 500}
OTHER_LENGTH = 120
EFFECT = re.compile(r"(?P<before>[+-]\d{1,2})? ?(?:to )?(?P<target>.+?) ?(?P<after>[+-]\d{1,2})?")


def workings(game: Game, cells: dict[str, str] | None = None) -> WareForm:
    return hooks.GAMES[game.key].ware_form(game, data=cells)


def cells_of(ware: Homebrew) -> dict[str, str]:
    """Return the text that `read_ware` would read as this ware."""
    campaign = ware.campaign
    return {
        "name": ware.name,
        "price": campaign.coin.figure(ware.price),
        "shelf": ware.shelf,
        "summary": ware.summary,
        "effects": ", ".join(effects_of(campaign, ware.modifiers)),
        **(workings(campaign.rules).typed(ware.like) if ware.like else {}),
    }


def named(name: str, wares: Iterable[Homebrew]) -> Homebrew | None:
    wanted = " ".join(name.split()).casefold()
    return next((ware for ware in wares if ware.name.casefold() == wanted), None)


def read_ware(game: Game, typed: dict[str, str], existing: Iterable[Homebrew] = ()) -> Homebrew:
    """Read text held by the keys of `columns_of`.

    If an existing ware has that name, it supplies the keys that are absent. Blank text clears.
    """
    if before := named(typed.get("name", ""), existing):
        typed = cells_of(before) | typed
    cells = {key: " ".join(typed.get(key, "").split()) for key in columns_of(game)}
    faults = [
        Fault(key, f"The {key} can have at most {most} characters.")
        for key, text in cells.items()
        if len(text) > (most := LENGTHS.get(key, OTHER_LENGTH))
    ]
    refuse(faults)
    ware = Homebrew(
        name=cells["name"], summary=cells["summary"], shelf=cells["shelf"] or "Homebrew"
    )
    if not ware.name:
        faults.append(Fault("name", "It needs a name."))
    for key, label, field, read in (
        ("price", "Price", "price", _price),
        ("effects", "Effects", "modifiers", _modifiers),
    ):
        try:
            setattr(ware, field, read(game, cells[key]))
        except ValueError as error:
            faults.append(Fault(key, f"{label} “{cells[key][:60]}”: {error}"))
    form = workings(game, cells)
    for key, errors in form.errors.items():
        faults.append(Fault(key, f"{form[key].label} “{cells[key][:60]}”: {errors[0]}"))
    refuse(faults)
    ware.like = form.goods
    return ware


def read_json(game: Game, sent: Json, existing: Iterable[Homebrew] = ()) -> Homebrew:
    columns = columns_of(game)
    for key, value in sent.items():
        if key not in columns:
            raise Invalid(f"A ware's fields are {', '.join(columns)}.")
        if not isinstance(value, str | int | float) or not str(value).isprintable():
            raise Invalid(Fault(key, "Send a number, or one line of text."))
    return read_ware(game, {key: str(value) for key, value in sent.items()}, existing)


def columns_of(game: Game) -> dict[str, tuple[str, ...]]:
    """What a spreadsheet may call each column. A price's heading may name its currency."""
    units = [words(name) for name in (coin_of(game).unit, coin_of(game).name)]
    prices = [
        f"{each} {unit}".strip() for each in ("", *COLUMNS["price"], "price in") for unit in units
    ]
    own = hooks.GAMES[game.key].ware_form.headings
    return {**COLUMNS, **own, "price": (*COLUMNS["price"], *prices)}


def _price(game: Game, text: str) -> int:
    if not (price := coin_of(game).parse(text)):
        raise ValueError("A price is above zero.")
    return price


def _modifiers(game: Game, text: str) -> list[tuple[str, int]]:
    names = {words(label.removeprefix("Skill: ")): key for key, label in game.targets.items()}
    names |= {words(label): key for key, label in game.targets.items()}
    found = []
    for part in filter(None, map(str.strip, re.split("[,;]", text.replace("−", "-")))):
        read = EFFECT.fullmatch(part)
        if not read or bool(read["before"]) == bool(read["after"]):
            example = workings(game).example_effects
            raise ValueError(f"Write each effect with its sign, as in “{example}”.")
        if not (target := names.get(words(read["target"]).removesuffix(" save"))):
            raise ValueError(f"A sheet has no total or skill called “{read['target']}”.")
        found.append((target, int(read["before"] or read["after"])))
    return found
