from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError

from campaign.ledger.models import Account, Transfer
from tests.table import browser_of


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
