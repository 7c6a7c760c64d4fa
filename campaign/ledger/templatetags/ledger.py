"""Template tags for showing what is in an account."""

from django import template

from campaign.ledger.models import Account

register = template.Library()


@register.simple_tag
def amount(account: Account, value: int) -> str:
    """Return the value as an amount in the account's currency."""
    return account.show(value)
