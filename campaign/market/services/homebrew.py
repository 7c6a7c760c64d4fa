"""Reading one homebrew ware, as a GM types it."""

import re
from collections.abc import Iterable

from campaign.core.forms import max_length_of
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
LENGTHS = {name: max_length_of(Homebrew, name) for name in ("name", "shelf", "summary")}
LENGTHS["effects"] = 500
OTHER_LENGTH = 120
EFFECT = re.compile(r"(?P<before>[+-]\d{1,2})? ?(?:to )?(?P<target>.+?) ?(?P<after>[+-]\d{1,2})?")


def ware_form(game: Game, cells: dict[str, str] | None = None) -> WareForm:
    """Return the game's form for what a homebrew ware does, filled in with these cells if given."""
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
        **(ware_form(campaign.rules).typed(ware.like) if ware.like else {}),
    }


def named(name: str, wares: Iterable[Homebrew]) -> Homebrew | None:
    """Return the ware with this name, whatever its letter case and spacing, if there is one."""
    wanted = " ".join(name.split()).casefold()
    return next((ware for ware in wares if ware.name.casefold() == wanted), None)


def read_ware(game: Game, typed: dict[str, str], existing: Iterable[Homebrew] = ()) -> Homebrew:
    """Return an unsaved ware from the text typed for each of `columns_of`, or refuse it.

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
        ("price", "Price", "price", _parse_price),
        ("effects", "Effects", "modifiers", _parse_modifiers),
    ):
        try:
            setattr(ware, field, read(game, cells[key]))
        except ValueError as error:
            faults.append(Fault(key, f"{label} “{cells[key][:60]}”: {error}"))
    form = ware_form(game, cells)
    for key, errors in form.errors.items():
        faults.append(Fault(key, f"{form[key].label} “{cells[key][:60]}”: {errors[0]}"))
    refuse(faults)
    ware.like = form.goods
    return ware


def read_json(game: Game, sent: Json, existing: Iterable[Homebrew] = ()) -> Homebrew:
    """Return an unsaved ware from an API request's body, as `read_ware` does from text."""
    columns = columns_of(game)
    for key, value in sent.items():
        if key not in columns:
            raise Invalid(f"A ware's fields are {', '.join(columns)}.")
        if not isinstance(value, str | int | float) or not str(value).isprintable():
            raise Invalid(Fault(key, "Send a number, or one line of text."))
    return read_ware(game, {key: str(value) for key, value in sent.items()}, existing)


def columns_of(game: Game) -> dict[str, tuple[str, ...]]:
    """Return what a spreadsheet may call each column. A price's heading may name its currency."""
    units = [words(name) for name in (coin_of(game).unit, coin_of(game).name)]
    prices = [
        f"{each} {unit}".strip() for each in ("", *COLUMNS["price"], "price in") for unit in units
    ]
    own = hooks.GAMES[game.key].ware_form.headings
    return {**COLUMNS, **own, "price": (*COLUMNS["price"], *prices)}


def _parse_price(game: Game, text: str) -> int:
    if not (price := coin_of(game).parse(text)):
        raise ValueError("A price is above zero.")
    return price


def _parse_modifiers(game: Game, text: str) -> list[tuple[str, int]]:
    """Return the totals and amounts in text such as "+3 Padding, -1 Charm"."""
    names = {words(label.removeprefix("Skill: ")): key for key, label in game.targets.items()}
    names |= {words(label): key for key, label in game.targets.items()}
    found = []
    for part in filter(None, map(str.strip, re.split("[,;]", text.replace("−", "-")))):
        read = EFFECT.fullmatch(part)
        if not read or bool(read["before"]) == bool(read["after"]):
            example = ware_form(game).example_effects
            raise ValueError(f"Write each effect with its sign, as in “{example}”.")
        if not (target := names.get(words(read["target"]).removesuffix(" save"))):
            raise ValueError(f"A sheet has no total or skill called “{read['target']}”.")
        found.append((target, int(read["before"] or read["after"])))
    return found
