"""What Machinations plugs into the shared apps."""

from campaign.characters import hooks as characters
from campaign.combat import hooks as combat
from campaign.core.export import checks
from campaign.crews import hooks as crews
from campaign.games.machinations import export
from campaign.games.machinations.forms.market import GoodsForm, WareForm
from campaign.games.machinations.forms.options import OptionsForm
from campaign.games.machinations.forms.sessions import EndingForm, KillForm, TrapForm
from campaign.games.machinations.selectors import bestiary, causes, fight_library, homebrew_impacts
from campaign.games.machinations.selectors import downtime as downtime_selectors
from campaign.games.machinations.services import (
    downtime,
    dues,
    follower_wounds,
    session_upkeep,
    standing_orders,
)
from campaign.homebrew import hooks as homebrew
from campaign.journal import hooks as journal
from campaign.market import hooks as market
from campaign.plot import hooks as plot
from campaign.sessions import hooks as sessions
from campaign.sessions.forms.awards import BonusForm, LootForm
from rules.machinations.character.build import Build
from rules.machinations.character.build_rolls import as_typed_in
from rules.machinations.character.refits import wear_after_refit
from rules.machinations.character.shopping_advice import Adviser
from rules.machinations.content.classes import MAX_LEVEL
from rules.machinations.sessions.awards import DEEDS

KEY = "machinations"


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    crews.OPTIONS_FORMS[KEY] = OptionsForm
    characters.GAMES[KEY] = characters.GameCharacters(
        checks.stored_as(Build),
        MAX_LEVEL,
        check_imported_draft=export.check_draft,
        without_its_dice=as_typed_in,
    )
    market.GAMES[KEY] = market.GameMarket(
        ware_form=WareForm,
        adviser=Adviser,
        goods_form=GoodsForm,
        wear_after_refit=wear_after_refit,
        order_kinds=standing_orders.ORDERS,
        offered_orders=standing_orders.offered_orders,
        fill_order=standing_orders.fill_order,
        dues=dues.dues_of,
        set_aside=downtime_selectors.set_aside,
    )
    sessions.GAMES[KEY] = sessions.GameSessions(
        award_forms=[LootForm, KillForm, TrapForm, BonusForm],
        award_documents=DEEDS,
        ending_form=EndingForm,
        upkeep=session_upkeep.Upkeep(),
    )
    plot.TRAYS[KEY].append(
        plot.Tray(
            "downtime",
            "games/machinations/port/tray.html",
            downtime_selectors.waiting,
            lambda row, by: downtime.accept(downtime=row, by=by),
        )
    )
    plot.CAUSES[KEY] += causes.SOURCES
    combat.LIBRARIES[KEY] = fight_library.Library
    combat.change_retainer = follower_wounds.change_retainer
    homebrew.IMPACTS.append(homebrew_impacts.impacts)
    journal.ENEMIES[KEY] = bestiary.enemies_to_link
