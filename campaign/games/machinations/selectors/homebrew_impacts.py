"""What a change to homebrew equipment would do to designs, ships, fights, orders and chip-ins."""

from collections.abc import Iterator
from contextlib import suppress

from django.urls import reverse

from campaign.characters.selectors import changed_lines
from campaign.combat.models import Phase, Step
from campaign.crews.models import Campaign
from campaign.games.machinations.selectors.content import content_in
from campaign.homebrew.hooks import Impact
from campaign.homebrew.models import keys_in
from campaign.homebrew.selectors.impacts import design_changes
from campaign.market.models.terms import HOMEBREW
from campaign.starships.services.deeds import require_fit_for
from rules.errors import Invalid
from rules.game import Game
from rules.machinations.equipment import capacity
from rules.machinations.equipment.craft import CraftSheet
from rules.machinations.equipment.goods import Goods
from rules.parsing import Json


def impacts(campaign: Campaign, then: Game) -> Iterator[Impact]:
    """Yield what would change under other rules, or refuse rules that would break something."""
    if campaign.game == "machinations":
        _require_readable_records(campaign, then)
        for source in (_on_ships, _on_what_is_not_yet_bought, _on_fights):
            yield from source(campaign, then)


def _on_ships(campaign: Campaign, then: Game) -> Iterator[Impact]:
    """Yield the figures that a ship's page has and its deed does not. Its load must still fit."""
    for ship in campaign.ships.select_related("item"):
        if keys_in(ship.item.goods):
            sheet = CraftSheet(_read(then, ship.item.goods), ship.item.wear)
            require_fit_for(ship, sheet)
            changes = changed_lines(_craft_lines(ship.sheet), _craft_lines(sheet))
            yield Impact(f"Aboard {ship}", ship.get_absolute_url(), changes)


def _on_what_is_not_yet_bought(campaign: Campaign, then: Game) -> Iterator[Impact]:
    """Yield each saved design, order and chip-in whose figures or list price would change."""
    workshop = reverse("machinations:workshop", args=[campaign.pk])
    orders = reverse("orders", args=[campaign.pk])
    wanted = [
        *((f"The design {each}", workshop, each.goods) for each in campaign.designs.all()),
        *(
            (f"The order “{each}”", f"{orders}?for={each.owner_id or ''}", each.goods)
            for each in campaign.orders.all()
        ),
        *(
            (f"The chip-in for {each}", each.get_absolute_url(), each.goods)
            for each in campaign.funds.all()
        ),
    ]
    for name, url, goods in wanted:
        if keys_in(goods):
            changes = list(design_changes(campaign, then, name, goods))
            before, after = (_terms(campaign, game, goods) for game in (campaign.rules, then))
            yield Impact(name, url, changes + changed_lines(before, after))


def _terms(campaign: Campaign, game: Game, goods: Json) -> dict[str, str]:
    return {"List price": campaign.money(game.quote(goods, campaign.house_rules).price.value)}


def _on_fights(campaign: Campaign, then: Game) -> Iterator[Impact]:
    """Yield each craft that the GM has added to a fight that is running or prepared."""
    for fight in campaign.fights.exclude(phase=Phase.OVER):
        for who in fight.state["combatants"]:
            goods = who.get("stats", {}).get("goods", {})
            if keys_in(goods):
                before, after = (CraftSheet(_read(game, goods)) for game in (campaign.rules, then))
                lines = (
                    {"Figures": " · ".join(each.features), **_craft_lines(each)}
                    for each in (before, after)
                )
                name = f"{who['name']}, in {fight}"
                yield Impact(name, fight.tracker_url, changed_lines(*lines))


def _craft_lines(craft: CraftSheet) -> dict[str, str]:
    return {
        "Attack": f"{craft.attack.value:+}",
        "Bay spaces": str(capacity.bay_spaces(craft)),
        "Berths": str(capacity.berths(craft)),
        **{f"Weapon {each.mount}": f"{each.figures}, {each.note}" for each in craft.strikes},
    }


def _require_readable_records(campaign: Campaign, then: Game) -> None:
    """Refuse rules under which goods could not be built that an old page or an undo brings back."""
    steps = Step.objects.filter(campaign=campaign)
    records = (
        ("An earlier design of an item", campaign.items.all(), "earlier_designs"),
        ("A craft from a fight", campaign.fights.all(), "state"),
        ("A craft from a fight", steps, "before"),
        ("Something that was used up in a fight", steps, "deleted_items"),
    )
    for name, rows, field in records:
        naming_homebrew = rows.filter(**{f"{field}__icontains": f"{HOMEBREW}-"})
        for goods in _goods_in(list(naming_homebrew.values_list(field, flat=True))):
            with suppress(Invalid):  # A GM can add a craft to a fight that nobody could build.
                list(design_changes(campaign, then, name, goods))


def _goods_in(data: object) -> Iterator[Json]:
    """Yield all the goods that are anywhere in some JSON."""
    if isinstance(data, list):
        for each in data:
            yield from _goods_in(each)
    elif isinstance(data, dict):
        goods = data.get("goods")
        if isinstance(goods, dict) and keys_in(goods):
            yield goods
        yield from _goods_in(list(data.values()))


def _read(game: Game, goods: Json) -> Goods:
    return Goods.read(goods, content_in(game).wares)
