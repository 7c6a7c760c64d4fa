"""Spending Development Points, and asking the GM for what takes more than those."""

from collections.abc import Sequence

from campaign.characters.models import Character
from campaign.characters.services import revisions as characters
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import announce, notify
from campaign.games.nameless.models import Petition
from campaign.market.services import trade as market
from campaign.market.services.shop import Shop
from rules.errors import Conflict
from rules.nameless.sheet import Sheet
from rules.parsing import Json

MOST_PETITIONS = 10


def sheet_of(character: Character) -> Sheet:
    assert isinstance(character.sheet, Sheet)
    return character.sheet


def advanced(character: Character, picks: Sequence[Json]) -> Json:
    return character.build | {"advances": [*character.build.get("advances", []), picks]}


def describe(character: Character, picks: Sequence[Json]) -> str:
    sheet = character.campaign.rules.sheet(advanced(character, picks), character.situation)
    assert isinstance(sheet, Sheet)
    return ", ".join(step.label for step in sheet.growth.steps[-len(picks) :])


def develop(
    *, character: Character, picks: Sequence[Json], by: Member, based_on: int | None = None
) -> str:
    with locked(by.campaign, character):
        only_adds = all(each.get("points", 1) >= 0 for each in picks)
        reason = f"{'Took' if only_adds else 'Changes:'} {describe(character, picks)}"
        characters.revise(
            character=character,
            build=advanced(character, picks),
            reason=reason,
            based_on=based_on,
            advancing=True,
            by=by,
        )
        return f"{reason}."


def ask_for_picks(*, character: Character, picks: Sequence[Json], by: Member) -> str:
    with locked(by.campaign, character):
        return _ask(
            character, f"{character} would like {describe(character, picks)}", by, picks=picks
        )


def ask_for_ware(*, character: Character, goods: Json, by: Member) -> str:
    with locked(by.campaign, character) as campaign:
        if not sheet_of(character).is_rich:
            raise Conflict(f"{character} is not Rich.")
        quote = Shop(campaign).quote(goods)
        price = campaign.money(quote.price.value)
        label = f"{character} is Rich, and would like {quote.name} ({price}) for nothing"
        return _ask(character, label, by, goods=quote.goods)


def _ask(character: Character, label: str, by: Member, **wish: object) -> str:
    character.require_control(by)
    character.require_active()
    campaign = by.campaign
    if campaign.petitions.filter(character=character).count() >= MOST_PETITIONS:
        raise Conflict(f"{character} already has {MOST_PETITIONS} requests waiting.")
    campaign.petitions.create(character=character, label=label, by=by, **wish)
    for gm in campaign.members.gms().exclude(pk=by.pk):
        notify(gm.pk, f"{label}.", campaign.get_absolute_url())
    return "That is with the GM now."


def grant(*, petition: Petition, by: Member) -> str:
    by.require_gm()
    with locked(by.campaign, petition) as campaign:
        character = petition.character
        if petition.picks:
            develop(character=character, picks=petition.picks, by=by)
        else:
            shop = Shop(campaign)
            item = shop.take_from_stock(shop.quote(petition.goods), character, 1)
            item.value = 0  # Or it could be sold on, and Rich would mint money.
            market.pay_for(item, [], by)
        return _answer(petition, "Granted", by)


def decline(*, petition: Petition, by: Member) -> str:
    with locked(by.campaign, petition):
        petition.character.require_control(by)
        return _answer(petition, "Withdrawn" if petition.by == by else "Declined", by)


def _answer(petition: Petition, verdict: str, by: Member) -> str:
    said = f"{verdict}: {petition}."
    if petition.by != by:
        notify(petition.by_id, said, petition.character.get_absolute_url())
    petition.delete()
    return announce(said, by)
