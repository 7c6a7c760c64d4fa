"""What Machinations plugs into the shared apps."""

from django.urls import reverse

from campaign.characters import hooks as characters
from campaign.combat import hooks as combat
from campaign.core.export import checks
from campaign.crews import hooks as crews
from campaign.games.machinations import export, forms, library, upkeep
from campaign.games.machinations.services import ships
from campaign.market import hooks as market
from campaign.market.models import Item
from campaign.sessions import hooks as sessions
from campaign.sessions.forms.awards import BonusForm, LootForm
from rules.machinations.character.build import Build
from rules.machinations.content.classes import MAX_LEVEL
from rules.machinations.sessions.awards import DEEDS

KEY = "machinations"


def register() -> None:
    crews.OPTIONS_FORMS[KEY] = forms.OptionsForm
    characters.GAMES[KEY] = characters.GameCharacters(
        checks.stored_as(Build), MAX_LEVEL, check_imported_draft=export.check_draft
    )
    market.GAMES[KEY] = market.GameMarket(
        ware_form=forms.WareForm,
        goods_form=forms.GoodsForm,
        item_address=_item_address,
        check_imported_item=export.check_craft,
        order_kinds=upkeep.ORDERS,
        offered_orders=upkeep.offered_orders,
        fill_order=upkeep.fill_order,
    )
    sessions.GAMES[KEY] = sessions.GameSessions(
        award_forms=[LootForm, forms.KillForm, forms.TrapForm, BonusForm],
        award_documents=DEEDS,
        ending_form=forms.EndingForm,
        upkeep=upkeep.Upkeep(),
    )
    combat.LIBRARIES[KEY] = library.of


def _item_address(item: Item) -> str:
    route = "machinations:craft" if ships.is_craft(item) else "item"
    return reverse(route, args=[item.campaign_id, item.pk])
