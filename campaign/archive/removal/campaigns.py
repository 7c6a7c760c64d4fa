"""Archiving a campaign, bringing it back, and deleting it."""

from django.utils import timezone

from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member, Notice
from campaign.crews.news import announce
from rules.errors import Conflict, Fault, Invalid
from rules.parsing import folded


def archive(*, by: Member) -> str:
    """Freeze it as it stands, with nothing left for the worker or the couriers to do."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        if due := campaign.sessions.due().first():
            raise Conflict(f"{due} is being paid out or closed. Try again in a moment.")
        timed = campaign.sessions.under_way().exclude(deadline=None)
        lifted = " Shore leave no longer has a deadline." * timed.update(deadline=None)
        campaign.bulletins.all().delete()
        Notice.objects.filter(member__campaign=campaign).update(tries_left=0)
        campaign.archived_at = timezone.now()
        campaign.save()
        return announce(f"The campaign is archived.{lifted}", by)


def bring_back(*, by: Member) -> str:
    by.require_gm()
    with locked(by.campaign, even_if_archived=True) as campaign:
        if not campaign.archived_at:
            raise Conflict("This campaign is not archived.")
        campaign.archived_at = None
        campaign.save()
        return announce("The campaign is back in play.", by)


def delete(*, name: str, by: Member) -> str:
    """Everything in it goes. `name` is what was typed to confirm that."""
    with locked(by.campaign, by, even_if_archived=True) as campaign:
        by.require_head_gm(to="delete the campaign")
        if _plain(name) != _plain(campaign.name):
            raise Invalid(Fault("name", f"That is not its name. Type “{campaign}”."))
        erase(campaign)
        return f"{campaign} is deleted."


def erase(campaign: Campaign) -> None:
    # Left to the cascade, every line of the log is named in one query, which SQLite may refuse.
    campaign.activity.all().delete()
    campaign.delete()


def _plain(name: str) -> str:
    """Phones change capitals and curl quotes unasked."""
    return folded(name).translate(str.maketrans("‘’“”", "''\"\""))
