"""Spending Development Points, and asking the GM for what takes more than those."""

from collections.abc import Sequence

from campaign.characters.models import Character, Revision
from campaign.characters.services import revisions as characters
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Member
from campaign.crews.news import log, notify, withdraw
from campaign.games.nameless.models import PlayerRequest
from campaign.games.nameless.selectors.sheets import build_with_advance, describe_picks, sheet_of
from campaign.market.services import trade as market
from campaign.market.services.shop import Shop
from rules.errors import Conflict
from rules.parsing import Json

MOST_REQUESTS = 10


def develop(
    *, character: Character, picks: Sequence[Json], by: Member, based_on: int | None = None
) -> Revision:
    """Buy a batch of picks with Development Points, and return the revision that records it."""
    with locked(by.campaign, character):
        only_adds = all(each.get("points", 1) >= 0 for each in picks)
        reason = f"{'Took' if only_adds else 'Changes:'} {describe_picks(character, picks)}"
        characters.revise(
            character=character,
            build=build_with_advance(character, picks),
            reason=reason,
            based_on=based_on,
            advancing=True,
            by=by,
        )
        return character.current


def ask_for_picks(*, character: Character, picks: Sequence[Json], by: Member) -> PlayerRequest:
    """Ask the GM to agree to a batch of picks, such as one with a new hose."""
    with locked(by.campaign, character):
        return _ask(
            character, f"{character} would like {describe_picks(character, picks)}", by, picks=picks
        )


def ask_for_ware(*, character: Character, goods: Json, by: Member) -> PlayerRequest:
    """Ask the GM to let a Rich character have a ware for nothing."""
    with locked(by.campaign, character) as campaign:
        if not sheet_of(character).is_rich:
            raise Conflict(f"{character} is not Rich.")
        quote = Shop(campaign).quote(goods)
        price = campaign.money(quote.price.value)
        label = f"{character} is Rich, and would like {quote.name} ({price}) for nothing"
        return _ask(character, label, by, goods=quote.goods)


def _ask(character: Character, label: str, by: Member, **wanted: object) -> PlayerRequest:
    """Save a request for picks or goods, and notify the GMs. Call inside locked()."""
    character.require_control(by)
    character.require_active()
    campaign = by.campaign
    if campaign.player_requests.filter(character=character).count() >= MOST_REQUESTS:
        raise Conflict(f"{character} already has {MOST_REQUESTS} requests waiting.")
    made = campaign.player_requests.create(character=character, label=label, by=by, **wanted)
    for gm in campaign.members.gms().exclude(pk=by.pk):
        notify(gm.pk, f"{label}.", campaign.get_absolute_url())
    return made


def grant(*, player_request: PlayerRequest, by: Member) -> Activity:
    """Give a character the picks or the ware that were requested."""
    by.require_gm()
    with locked(by.campaign, player_request) as campaign:
        character = player_request.character
        if player_request.picks:
            develop(character=character, picks=player_request.picks, by=by)
        else:
            shop = Shop(campaign)
            item = shop.take_from_stock(shop.quote(player_request.goods), character, 1)
            item.value = 0  # Or it could be sold on, and Rich would mint money.
            market.pay_for(item, [], by)
        return _answer(player_request, "Granted", by)


def decline(*, player_request: PlayerRequest, by: Member) -> Activity:
    """Turn a request down or, for the member who made it, withdraw it."""
    with locked(by.campaign, player_request):
        player_request.character.require_control(by)
        return _answer(player_request, "Withdrawn" if player_request.by == by else "Declined", by)


def _answer(player_request: PlayerRequest, verdict: str, by: Member) -> Activity:
    """Delete an answered request, log the verdict, and notify whoever asked."""
    said = f"{verdict}: {player_request}."
    if player_request.by != by:
        notify(player_request.by_id, said, player_request.character.get_absolute_url())
    withdraw(by.campaign_id, by.campaign.get_absolute_url(), f"{player_request.label}.")
    player_request.delete()
    return log(by.campaign, said, by)
