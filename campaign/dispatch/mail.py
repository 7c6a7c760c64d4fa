"""Mailing people their notices."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.text import Truncator

from campaign.crews.models import Notice
from campaign.dispatch import outbox
from campaign.dispatch.models import Mailbox
from campaign.dispatch.text import one_line
from campaign.players.models import Player

logger = logging.getLogger(__name__)

BREATHER = timedelta(minutes=1)
"""Between two mails to one person, so that a flurry of news is not a flurry of mail."""
MOST_NOTICES = 50


def send_waiting() -> None:
    waiting = Notice.objects.filter(tries_left__gt=0)
    readers = Player.objects.filter(pk__in=waiting.values("member__user"))
    for reader in readers.filter(mailbox=None):
        Mailbox.objects.get_or_create(player=reader)
    for mailbox in outbox.claim_each(Mailbox.objects.filter(player__in=readers)):
        theirs = waiting.filter(member__user=mailbox.player).select_related("member__campaign")
        if not mailbox.player.gets_mail:
            theirs.update(tries_left=0)
        elif notices := list(theirs.order_by("id")[:MOST_NOTICES]):
            with outbox.attempt(mailbox, notices):
                _send(compose(mailbox.player, notices))
                outbox.pause(outbox.row_of(mailbox), BREATHER)


def compose(reader: Player, notices: Sequence[Notice]) -> EmailMessage:
    first, *others = notices
    subject = Truncator(one_line(f"{first.member.campaign} · {first}")).chars(150)
    account = settings.SITE_URL + reverse("account")
    context = {
        "notices": sorted(notices, key=lambda notice: notice.member_id),
        "site": settings.SITE_URL,
        "account": account,
    }
    return EmailMessage(
        subject=f"{subject} (and {len(others)} more)" if others else subject,
        body=render_to_string("dispatch/news.txt", context),
        to=[reader.email],
        headers={"Auto-Submitted": "auto-generated", "List-Unsubscribe": f"<{account}>"},
    )


def _send(message: EmailMessage) -> None:
    try:
        message.send()
    except SMTPRecipientsRefused as error:
        for_good = all(code >= 500 for code, _ in error.recipients.values())
        raise outbox.Undelivered("The mail server refused your address.", final=for_good) from None
    except OSError as error:
        logger.warning("Mail was not sent: %r", error)
        raise outbox.Undelivered("This site’s mail server did not take it.") from None
