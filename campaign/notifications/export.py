"""Addresses, devices, webhooks and what waits to be sent are the site's, and in no export."""

from campaign.core.export.sections import leave_out
from campaign.notifications.models import (
    Device,
    Feed,
    Letter,
    Mailbox,
    MailOutage,
    Push,
    PushChoices,
    Webhook,
)


def register() -> None:
    """Add this app's models to every export and import."""
    leave_out(Device, Feed, Letter, Mailbox, MailOutage, Push, PushChoices, Webhook)
