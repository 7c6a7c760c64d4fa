"""The shop's plain homebrew wares: a pack can hold them, and they must name no secret."""

from typing import Annotated

from pydantic import Field, StringConstraints

from campaign.core.forms import max_length_of
from campaign.crews.models import Campaign, Member
from campaign.homebrew import hooks
from campaign.homebrew.services.editions import require_no_secret_in
from campaign.market import hooks as market_hooks
from campaign.market.export import check_game_goods, check_modifiers
from campaign.market.models import Homebrew
from campaign.market.services.running_the_shop import save_homebrew
from rules import money
from rules.parsing import PRINTABLE, Document, Json, Key, Whole, parse

SUMMARY = StringConstraints(max_length=max_length_of(Homebrew, "summary"), pattern=PRINTABLE)
SHELF = StringConstraints(
    min_length=1, max_length=max_length_of(Homebrew, "shelf"), pattern=PRINTABLE
)


class _Ware(Document):
    summary: Annotated[str, SUMMARY]
    shelf: Annotated[str, SHELF]
    price: Annotated[Whole, Field(ge=1, le=money.MOST)]
    like: Json
    modifiers: Annotated[
        list[tuple[Key, Annotated[Whole, Field(ge=-99, le=99)]]], Field(max_length=99)
    ]


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    hooks.PACKABLES["wares"] = hooks.Packable("Ware", _wares, _save_ware)
    market_hooks.WARE_CHECKS.append(_check_ware)


def _check_ware(ware: Homebrew) -> None:
    # The query runs only for a ware that names some homebrew.
    require_no_secret_in(ware, ware.campaign.own_entries.filter(is_secret=True))


def _wares(campaign: Campaign) -> dict[str, Json]:
    """Return each of the campaign's wares by name, as a pack holds it."""
    rows = campaign.homebrew.values("name", *_Ware.model_fields)
    return {row.pop("name"): {**row} for row in rows}


def _save_ware(name: str, data: Json, by: Member) -> None:
    fields = parse(_Ware, data).as_json()
    if fields["like"]:
        check_game_goods(fields["like"], by.campaign)
    check_modifiers(fields["modifiers"], by.campaign)
    save_homebrew(wares=[Homebrew(name=name, **fields)], by=by)
