"""Addresses, webhooks and what waits to be sent belong to the site, and are in no export."""

from campaign.core.export.sections import leave_out
from campaign.notifications.models import Feed, Letter, Mailbox, MailOutage, Webhook


def register() -> None:
    leave_out(Feed, Letter, Mailbox, MailOutage, Webhook)
