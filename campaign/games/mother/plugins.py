"""What Mother plugs into the shared apps."""

from django.urls import reverse

from campaign.characters import hooks as characters
from campaign.core.export import checks
from campaign.crews import hooks as crews
from campaign.crews.models import Member
from campaign.games.mother.forms import campaign as forms
from campaign.journal import hooks as journal
from campaign.market import hooks as market
from campaign.sessions import hooks as sessions
from rules.mother.awards import KINDS
from rules.mother.bestiary import ENEMIES
from rules.mother.build import Build
from rules.mother.shopping_advice import Adviser

KEY = "mother"


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    crews.OPTIONS_FORMS[KEY] = forms.OptionsForm
    characters.GAMES[KEY] = characters.GameCharacters(checks.stored_as(Build))
    market.GAMES[KEY] = market.GameMarket(ware_form=forms.WareForm, adviser=Adviser)
    sessions.GAMES[KEY] = sessions.GameSessions(
        award_forms=[forms.DefeatForm, forms.BonusForm], award_documents=KINDS
    )
    journal.ENEMIES[KEY] = _enemies_to_link


def _enemies_to_link(reader: Member) -> list[journal.Enemy]:
    """Return the book's enemies, which everyone can look up in the rules."""
    page = reverse("reference", args=[reader.campaign_id, "enemies"])
    return [journal.Enemy(each.name, f"{page}#{each.key}", each.key, "enemy") for each in ENEMIES]
