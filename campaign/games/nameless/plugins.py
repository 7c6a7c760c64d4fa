"""What The Game With No Name plugs into the shared apps."""

from campaign.characters import hooks as characters
from campaign.core.export import checks
from campaign.crews import hooks as crews
from campaign.games.nameless import export
from campaign.games.nameless.forms import campaign as forms
from campaign.market import hooks as market
from campaign.sessions import hooks as sessions
from campaign.sessions.forms.awards import LootForm
from rules.nameless.awards import KINDS
from rules.nameless.build import Build
from rules.nameless.shopping_advice import Adviser

KEY = "nameless"


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    crews.OPTIONS_FORMS[KEY] = forms.OptionsForm
    characters.GAMES[KEY] = characters.GameCharacters(
        checks.parses_as(Build), check_imported_draft=export.check_draft
    )
    market.GAMES[KEY] = market.GameMarket(ware_form=forms.WareForm, adviser=Adviser)
    sessions.GAMES[KEY] = sessions.GameSessions(
        award_forms=[forms.BonusForm, LootForm],
        award_documents=KINDS,
        ending_form=forms.EndingForm,
    )
