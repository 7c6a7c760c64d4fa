"""A campaign's copy of the generators' tables."""

from collections.abc import Sequence

from campaign.core.dice import app_dice
from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member
from campaign.plot.models import Deck
from campaign.plot.selectors.setting import decks_of
from rules.errors import Fault, Invalid, refuse
from rules.plot.grammar import faults_in
from rules.plot.tables import TABLES

SEEDS = 1_000_000_000
MOST_LINES = 500
MOST_FAULTS_SHOWN = 5


def next_seed(campaign: Campaign, key: str) -> int:
    """Return the seed after the last for a table, so that no line comes twice before all have."""
    with locked(campaign):
        saved = {each.key: each for each in decks_of(campaign)}
        deck = saved.get(key) or Deck(campaign=campaign, key=key)
        deck.last_seed = (deck.last_seed or app_dice(SEEDS)) % SEEDS + 1
        deck.save()
        return deck.last_seed


def rewrite(*, key: str, lines: Sequence[str], by: Member) -> None:
    """Replace a table's lines for this campaign. With none, it has the standard ones again."""
    by.require_gm()
    table = TABLES[key]
    own = [line.strip() for line in lines if line.strip()]
    if len(own) > MOST_LINES:
        raise Invalid(Fault("lines", f"A table has at most {MOST_LINES} lines."))
    refuse([Fault("lines", fault) for fault in faults_in(table, lines)][:MOST_FAULTS_SHOWN])
    with locked(by.campaign) as campaign:
        is_standard = own == table.lines(campaign.rules.is_grim)
        campaign.decks.update_or_create(key=key, defaults={"lines": [] if is_standard else own})
