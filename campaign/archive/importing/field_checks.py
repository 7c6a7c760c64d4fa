"""What the game's catalogues and documents allow in a field. Nothing here reads the database."""

import re
from collections.abc import Callable, Container
from dataclasses import fields, replace
from functools import cache
from io import BytesIO
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter

from campaign.archive.importing.error_locations import fault_at, place, require
from campaign.archive.importing.ids import ADDRESS, EFFECTS
from campaign.archive.importing.rows import shape_of
from campaign.archive.sections import SECTIONS, Section
from campaign.characters.services.story import PORTRAIT_SIZE
from campaign.games.machinations.upkeep import ORDERS
from campaign.market.models import OrderKind
from campaign.market.models.terms import HOMEBREW
from campaign.market.services import upgrades
from campaign.market.services.inventory import MOST_IN_A_STACK
from campaign.sessions.services.fence import KEPT
from rules.encounters.findings import Finding
from rules.encounters.reference import CHARTS
from rules.errors import Invalid
from rules.fights.state import State as FightState
from rules.fleet import ships, tables, vessel
from rules.fleet.battle.state import State as BattleState
from rules.fleet.skills import SKILLS
from rules.game import Game
from rules.machinations.character import build as machinations
from rules.machinations.content.skills import SAVINGS_TABLE
from rules.machinations.content.traits import TRAITS
from rules.machinations.sessions import awards as machinations_awards
from rules.machinations.sessions import holdings
from rules.machinations.sessions.carousing import Outcome
from rules.machinations.worlds.planets import TYPES
from rules.mother import awards as mother_awards
from rules.mother import build as mother
from rules.nameless import awards as nameless_awards
from rules.nameless import build as nameless
from rules.nameless.checks import Attempt
from rules.parsing import Document, Json
from rules.registry import GAMES

Check = Callable[[Any], Any]
"""Raises, or else returns the value to store in its place, if there is one."""

Count = Annotated[int, Field(ge=0)]
Asked = Literal["terrain", "diet", "lifeless", "encounter_on", "law_level", "occasion"]


class DocumentChecks:
    """The checks for one campaign's game and house rules."""

    def __init__(self, campaign: Json) -> None:
        with place("campaign", field="game"):
            self.game = GAMES[campaign["game"]]
        with place("campaign", field="house_rules"):
            _all(_one_of(self.game.house_rules))(campaign["house_rules"])
        self.checks = _checks(self.game, campaign["house_rules"])

    def check(self, section: Section, number: int, row: Json) -> None:
        """Builds and the states of fights and battles are replaced by their written-out forms."""
        app = section.model._meta.app_label
        if app in GAMES and app != self.game.key:
            raise fault_at(section.name, None, "", "This game has none.")
        for field, check in self.checks.get(section.name, {}).items():
            with place(section.name, number, field):
                row[field] = check(row[field]) or row[field]


def _checks(game: Game, house_rules: list[str]) -> dict[str, dict[str, Check]]:
    build, stored, kinds = OF_GAME[game.key]
    texts = _is(dict[str, str])
    counts = _is(dict[str, Count])
    findings = _all(_reads_as(Finding))
    stack = _is(Annotated[int, Field(ge=1, le=MOST_IN_A_STACK)])
    lifestyle = _one_of(holdings.LIFESTYLES)

    def goods(value: Json) -> None:
        game.quote(value, house_rules)

    def wares(value: Json) -> None:
        if value.get("kind") != HOMEBREW:
            goods(value)

    def modifier(pair: Any) -> None:
        target, amount = pair
        _one_of(game.targets)(target)
        _is(int)(amount)

    def award(data: Json) -> None:
        own = dict(data)
        if game.pays_at_once:
            for parts in own.pop("shares").values():
                _is(list[tuple[str, int]])([*map(tuple, parts)])
        kinds[data["kind"]].model_validate(own)

    def fenced(item: Json) -> None:
        require(item.keys() == {*KEPT}, f"Expected exactly {', '.join(KEPT)}.")
        shape_of(replace(SECTIONS["items"], exported=" ".join(KEPT))).model_validate(item)
        stack(item["quantity"])
        _maybe(goods)(item["goods"])
        _all(modifier)(item["modifiers"])

    def earlier_design(item: Json) -> None:
        columns = " ".join([*upgrades.KEPT, "era"])
        shape_of(replace(SECTIONS["items"], exported=columns)).model_validate(item)
        goods(item["goods"])

    return {
        "campaign": {"options": _reads_as(game.options)},
        "accounts": {"currency": _one_of(game.currencies)},
        "homebrew": {"like": _maybe(goods), "modifiers": _all(modifier)},
        "sessions": {
            "ending": _maybe(_reads_as(game.ending)),
            "loans_first": _is(dict[Annotated[str, Field(pattern=r"^[0-9]+$")], Count]),
            "closing_notes": _is(list[str]),
            "closing_warnings": _is(list[str]),
        },
        "characters": {"rolls": _dice, "spent": counts},
        "revisions": {"build": stored(build)},
        "conditions": {
            "key": _maybe(_one_of(game.catalogues.get("conditions", ()))),
            "target": _maybe(_one_of(game.targets)),
        },
        "portraits": {"webp": _portrait},
        "transfers": {"effect": _maybe(_matches("an automatic effect", *EFFECTS))},
        "items": {
            "goods": _maybe(goods),
            "modifiers": _all(modifier),
            "wear": counts,
            "earlier_designs": _all(earlier_design),
            "quantity": stack,
        },
        "market": {"hidden": _is(list[str])},
        "funds": {"goods": wares, "quantity": stack},
        "orders": {
            "kind": _one_of([*OrderKind.values, *ORDERS]),
            "quantity": stack,
            "goods": _maybe(wares),
        },
        "awards": {"data": _maybe(award), "fenced": _maybe(fenced)},
        "fights": {"state": _written_out(FightState)},
        "fleet_tables": {"changed": _fleet_tables},
        "starships": {
            "design": _reads_as(ships.Design),
            "condition": _reads_as(vessel.Condition),
        },
        "posts": {"skill": _one_of(SKILLS)},
        "battles": {"state": _maybe(_written_out(BattleState))},
        "sectors": {"stars": texts, "throws": texts},
        "worlds": {"types": _all(_one_of(TYPES)), "throws": texts},
        "charts": {"key": _one_of(CHARTS), "entries": texts},
        "animal_tables": {"findings": findings},
        "encounters": {"asked": _is(dict[Asked, str | int | bool | None]), "findings": findings},
        "people": {"history": findings, "own_truths": texts},
        "drafts": {"build": _maybe(_reads_as(build)), "rolls": _dice, "paper": _maybe(_paper)},
        "races": {"traits": _traits},
        "designs": {"goods": goods},
        "retainers": {"key": _one_of(holdings.RETAINERS)},
        "businesses": {"level": _one_of(SAVINGS_TABLE)},
        "lifestyles": {"chosen": lifestyle, "prepaid": _maybe(lifestyle)},
        "nights": {"result": _outcome},
        "arrivals": {"prepaid": _maybe(lifestyle)},
        "checks": {"stored": _all(_reads_as(Attempt))},
        "petitions": {"picks": _all(_reads_as(nameless.Pick)), "goods": _maybe(wares)},
        "notices": {"url": _matches("a page of the campaign", "/", ADDRESS)},
    }


@cache
def _is(kind: Any) -> Check:
    adapter = TypeAdapter(kind)
    return lambda value: adapter.validate_python(value, strict=True)


def _maybe(check: Check) -> Check:
    return lambda value: None if value in ("", {}) else check(value)


def _all(check: Check) -> Check:
    def check_all(values: Any) -> None:
        require(isinstance(values, list), "Expected a list.")
        for each in values:
            check(each)

    return check_all


def _one_of(known: Container[Any]) -> Check:
    return lambda key: require(key in known, f"This game has no “{key}”.")


def _matches(what: str, *patterns: str) -> Check:
    compiled = [re.compile(each, re.ASCII) for each in patterns]
    return lambda text: require(
        any(each.fullmatch(text) for each in compiled), f"“{text}” is not {what}."
    )


def _reads_as(kind: type[BaseModel]) -> Check:
    def check(value: Any) -> None:
        kind.model_validate(value)

    return check


def _written_out(kind: type[BaseModel]) -> Check:
    return lambda value: kind.model_validate(value).model_dump(mode="json")


def _dice(rolls: Json) -> None:
    for name, faces in rolls.items():
        count, sides = map(int, name.rpartition(" ")[2].split("d"))
        is_whole = len(faces) == count and all(type(n) is int and 0 < n <= sides for n in faces)
        require(is_whole, f"{faces} is not a throw of “{name}”.")


def _portrait(webp: bytes) -> None:
    from PIL import Image  # Here, to keep an idle server small.

    try:
        with Image.open(BytesIO(webp), formats=["WEBP"]) as image:
            require(image.size == PORTRAIT_SIZE, "A portrait is 512 pixels square.")
            image.load()
    except (OSError, SyntaxError, Image.DecompressionBombError):
        raise Invalid("That is not a whole WebP picture.") from None


def _fleet_tables(changed: Json) -> None:
    for key, values in _is(dict[str, list[int]])(changed).items():
        for fault in tables.ROWS[key].faults(values):
            raise Invalid(fault)


def _paper(paper: Json) -> None:
    _is(tuple[Count, Count, str])((paper["xp"], paper["money"], paper["gear"]))


def _traits(traits: Json) -> None:
    _all(_one_of(TRAITS))([*_is(dict[str, Count])(traits)])


def _outcome(result: Json) -> None:
    outcome = Outcome(**result)
    for each in fields(outcome):
        kind: Any = Count if each.type is int else each.type
        _is(kind)(getattr(outcome, each.name))


OF_GAME: dict[str, tuple[type[Document], Callable[[type[BaseModel]], Check], Any]] = {
    "machinations": (machinations.Build, _written_out, machinations_awards.DEEDS),
    "nameless": (nameless.Build, _reads_as, nameless_awards.KINDS),
    "mother": (mother.Build, _written_out, mother_awards.KINDS),
}
"""Its build, whether that is stored with its defaults, and its kinds of award."""
