"""Rolling on one of the campaign's own tables."""

from campaign.combat.services.rolls import LoggedRoll, log_roll
from campaign.crews.lock import locked
from campaign.crews.models import Member
from rules.errors import Conflict
from rules.homebrew.roll_tables import ROLL_TABLES, OwnTable


def roll_table(*, key: str, by: Member, secret: bool = False) -> LoggedRoll:
    """Roll on a table, into the table's log. A roll on a secret table is always secret."""
    with locked(by.campaign) as campaign:
        table = by.rules.catalogues[ROLL_TABLES].get(key)
        if not isinstance(table, OwnTable) or key in by.rules.catalogues[ROLL_TABLES].unlisted:
            raise Conflict("There is no such table to roll on.")
        total, card = table.roll(by.roll, by.name)
        secret = secret or key in campaign.rules.catalogues[ROLL_TABLES].unlisted
        return LoggedRoll(log_roll(card.text, by, secret, total), card)
