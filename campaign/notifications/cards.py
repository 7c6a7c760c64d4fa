"""What the account page says about mail and the calendar feed, and Home about notifications."""

from typing import Any

from django.conf import settings
from django.template import Context

from campaign.core import site_address
from campaign.core.slots import Piece, add_to_slot
from campaign.notifications.models import MailOutage
from campaign.notifications.selectors import last_mail_failure
from campaign.notifications.services.calendar import get_or_create_feed
from campaign.players.models import ResetRequest


def register() -> None:
    """Add this app's cards to other apps' pages."""
    add_to_slot("account-alerts", Piece(20, "notifications/cards/mail_outage.html", _mail_outage))
    asked = Piece(30, "notifications/cards/reset_requests.html", _reset_requests)
    add_to_slot("account-alerts", asked)
    add_to_slot("campaign-list-alerts", asked)
    add_to_slot("home-alerts", asked)  # The installed app opens there.
    # A new password or address ends this device's subscription, and the next page renews it.
    add_to_slot("account-alerts", Piece(90, "notifications/switch.html"))
    add_to_slot("account-mail", Piece(10, "notifications/cards/mail_status.html", _mail_status))
    add_to_slot("account-sections", Piece(10, "notifications/cards/calendar.html", _calendar))
    add_to_slot("home-to-do", Piece(90, "notifications/cards/offer.html"))


def _mail_outage(page: Context) -> dict[str, Any]:
    """Return why the whole site's mail is failing, for its owner alone."""
    is_shown = settings.MAIL_IS_SET_UP and page["user"].is_superuser
    return {"outage": MailOutage.objects.first() if is_shown else None}


def _reset_requests(page: Context) -> dict[str, Any]:
    """Return the password resets that GMs have asked the site owner for, to the owner alone."""
    return {"reset_requests": ResetRequest.waiting() if page["user"].is_superuser else []}


def _mail_status(page: Context) -> dict[str, Any]:
    """Find why mail to this person last failed, if it did."""
    return {"mail_failure": last_mail_failure(page["user"])}


def _calendar(page: Context) -> dict[str, Any]:
    """Find the address of this person's calendar feed, making one if need be."""
    path = get_or_create_feed(page["user"]).get_absolute_url()
    return {"feed": site_address.link(page["request"], path)}
