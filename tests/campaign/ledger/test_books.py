from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError

from campaign.ledger.models import Account, Kind, Transfer
from campaign.ledger.services import Posting, Shortfall, post_each
from tests.table import browser_of, fresh, gp, purse


def test_the_database_refuses_an_overdraft(table):
    with pytest.raises(IntegrityError):
        Account.objects.filter(pk=table.ace.purse_id).update(balance=-1)


def test_a_transfer_is_never_edited(table):
    with pytest.raises(TypeError):
        Transfer.objects.first().save()


def test_audit_passes_honest_books(table):
    table.buy(table.ace)
    call_command("audit", stdout=(out := StringIO()))
    assert "balance" in out.getvalue()


def test_audit_names_a_wrong_balance(table):
    Account.objects.filter(pk=table.ace.purse_id).update(balance=75_001)
    with pytest.raises(CommandError, match=r"\(Ace\) holds 750.01 gp.* come to 750 gp"):
        call_command("audit")


def test_audit_names_a_tampered_transfer(table):
    receipt = table.buy(table.ace).receipt
    Transfer.objects.filter(pk=receipt.pk).update(amount=1)
    with pytest.raises(CommandError, match=f"Transfer {receipt.pk} "):
        call_command("audit")


def test_a_statement_shows_each_change_and_the_balance_after_it(table):
    table.buy(table.ace)
    page = browser_of(table.bob).get(table.ace.purse.get_absolute_url()).text
    assert "−100 gp</b><small>650 gp" in page
    assert "+750 gp</b><small>750 gp" in page


def test_postings_made_together_each_record_the_balances_that_they_left(table):
    postings = [
        Posting(table.ace.purse, gp(50), Kind.GRANT, "In"),
        Posting(table.ace.xp, 7, Kind.GRANT, "XP"),
        Posting(fresh(table.ace.purse), -gp(800), Kind.EVAPORATION, "Out"),
    ]
    paid, earned, lost = post_each(postings)
    assert (paid.destination_balance, earned.destination_balance) == (gp(800), 7)
    assert (lost.source_balance, purse(table.ace)) == (0, 0)
    assert paid.pk < earned.pk < lost.pk
    assert table.is_balanced


def test_postings_that_together_overdraw_an_account_post_nothing(table):
    with pytest.raises(Shortfall, match="50 gp short"):
        post_each([Posting(table.ace.purse, -gp(400), Kind.EVAPORATION, "Out")] * 2)
    assert purse(table.ace) == 750
