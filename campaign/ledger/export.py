"""Accounts and transfers in an export. An imported ledger must add up."""

import re

from campaign.core.export import checks
from campaign.core.export.checks import require
from campaign.core.export.error_locations import fault_at, locating_faults
from campaign.core.export.ids import InText
from campaign.core.export.sections import Section, add_sections
from campaign.crews.export import NOTICE_ADDRESS
from campaign.crews.models import Campaign
from campaign.ledger.audit import discrepancies
from campaign.ledger.models import Account, Owner, Transfer

EFFECT = InText()
"""The forms of `Transfer.effect`. Each app adds those that it posts."""


def register() -> None:
    """Add this app's models to every export and import."""
    NOTICE_ADDRESS.add_page(r"statements/(?P<accounts>\d+)/")
    add_sections(
        Section(
            "accounts",
            Account,
            "id owner currency name balance",
            field_checks={"currency": checks.in_the_game(lambda game: game.currencies)},
            after_import=_require_shared_accounts,
        ),
        Section(
            "transfers",
            Transfer,
            "id source destination amount source_balance destination_balance kind reason by at "
            "effect refund_of",
            embedded_ids={"effect": EFFECT},
            field_checks={"effect": checks.unless_empty(_check_effect)},
            after_import=_require_sound_books,
        ),
    )


def _check_effect(effect: str, campaign: Campaign) -> None:
    """Refuse a transfer's `effect` unless some app posts that form of it."""
    require(EFFECT.match(effect), f"“{effect}” is not an automatic effect.")


def _require_shared_accounts(campaign: Campaign) -> None:
    """Refuse a campaign without one crew purse, and an outside account for each currency."""
    shared = campaign.accounts.exclude(owner=Owner.CHARACTER).values_list("owner", "currency")
    wanted = {(Owner.OUTSIDE, key) for key in campaign.rules.currencies}
    wanted.add((Owner.CREW, campaign.coin_key))
    with locating_faults("accounts"):
        require({*shared} == wanted, "Expected a crew purse, and an outside for each currency.")


def _require_sound_books(campaign: Campaign) -> None:
    """Refuse a ledger that fails its audit, or has an automatic effect between two purses."""
    for discrepancy in discrepancies(campaign):
        found = re.match(r"(\w+) (\d+) ", discrepancy)
        assert found, "An audit names the transfer or the account first."
        kind, pk = found.groups()
        section = f"{kind.lower()}s"
        row = getattr(campaign, section).filter(pk__lte=pk).count()
        why = f"The ledger does not add up. {kind} {row} {discrepancy[found.end() :]}"
        raise fault_at(section, row, "", why)
    inside = campaign.accounts.exclude(owner=Owner.OUTSIDE)
    effects = campaign.transfers.exclude(effect="")
    if stray := effects.filter(source__in=inside, destination__in=inside).last():
        row = campaign.transfers.filter(pk__lte=stray.pk).count()
        raise fault_at("transfers", row, "effect", "An effect pays to or from the outside.")
