"""Handing one mail to the server, and telling a fault of the address from a fault of the site."""

import logging
import re
import smtplib
import ssl

from django.conf import settings
from django.core.mail import EmailMessage

from campaign.notifications.models import MailOutage
from campaign.notifications.services.outbox import Undelivered
from campaign.players.services.addresses import can_be_mailed

logger = logging.getLogger(__name__)

STATUS = re.compile(rb"[45]\.\d{1,3}\.\d{1,3}\b")
"""The detailed status of RFC 3463, with which most servers begin an answer."""
ABOUT_THE_ADDRESS = re.compile(rb"[45]\.(1\.([1-4]|6|10)|2\.[12])")
"""No such mailbox or domain, or one that has moved, is closed or is full."""
ABOUT_THE_SITE = re.compile(rb"relay|auth|sender|denied|permit|block|spam", re.IGNORECASE)


def send(message: EmailMessage) -> None:
    """Send the mail, or raise `Undelivered`. A fault of the site is also noted for its owner."""
    if not can_be_mailed(message.to[0]):
        raise Undelivered("Your address has a character that mail cannot carry.", final=True)
    try:
        message.send()
    except smtplib.SMTPRecipientsRefused as error:
        [(code, answer)] = error.recipients.values()
        if _blames_the_address(code, answer):
            raise Undelivered("The mail server refused your address.", final=code >= 500) from None
        raise _record_outage(smtplib.SMTPResponseException(code, answer)) from None
    except (OSError, ValueError) as error:
        raise _record_outage(error) from None
    MailOutage.objects.all().delete()


def _blames_the_address(code: int, answer: bytes) -> bool:
    """Return whether a refusal is about the recipient, and not about this site's set-up."""
    if status := STATUS.match(answer):
        return bool(ABOUT_THE_ADDRESS.fullmatch(status[0]))
    return code in (550, 551, 553) and not ABOUT_THE_SITE.search(answer)


def _record_outage(error: Exception) -> Undelivered:
    """Log a fault of the site's mail, note it for the owner, and return an error to raise."""
    # A UnicodeError's repr quotes the text that it could not encode, which may be the password.
    logger.warning("Mail was not sent: %s: %s", type(error).__name__, error)
    MailOutage.objects.update_or_create(pk=1, defaults={"cause": _explain(error)})
    return Undelivered("This site’s mail server did not take it. Your address is not at fault.")


def _explain(error: Exception) -> str:
    """Return what went wrong in our own words: the server's could repeat a credential."""
    server = f"The mail server at {settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    match error:
        case smtplib.SMTPAuthenticationError():
            return (
                f"{server} refused the user name or password in EMAIL_URL ({_status_codes(error)})."
            )
        case smtplib.SMTPResponseException() if error.smtp_code < 500:
            return f"{server} is putting mail off ({_status_codes(error)})."
        case smtplib.SMTPResponseException():
            return (
                f"{server} will not send mail from {settings.DEFAULT_FROM_EMAIL} "
                f"({_status_codes(error)}). "
                "Check EMAIL_FROM, and whether EMAIL_URL needs a login or TLS."
            )
        case smtplib.SMTPNotSupportedError():
            return (
                f"{server} does not offer the TLS or the login that EMAIL_URL asks for. "
                "Most offer a login only with smtp+tls:// or smtps://."
            )
        case ssl.SSLCertVerificationError():
            return f"{server} has a certificate that cannot be trusted: {error.verify_message}."
        case ssl.SSLError():
            return f"{server} does not speak TLS that way. Try smtp+tls:// in EMAIL_URL."
        case UnicodeEncodeError():
            return "The user name and password in EMAIL_URL can have only ASCII characters."
        case ValueError():
            return "EMAIL_FROM is not a mail address, or EMAIL_URL has a wrong host or option."
    return f"{server} could not be reached, or hung up. Check the host and port in EMAIL_URL."


def _status_codes(error: smtplib.SMTPResponseException) -> str:
    """Return a refusal's numbers without its text, such as 554 5.7.1."""
    answer = error.smtp_error
    status = STATUS.match(answer) if isinstance(answer, bytes) else None
    return f"{error.smtp_code} {status[0].decode()}" if status else str(error.smtp_code)
