"""Archiving a campaign and deleting it, and undoing each."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign.archive.models import ImportState
from campaign.archive.services.erasing import erase
from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member, Notice, Role
from campaign.crews.news import announce, log
from campaign.players.models import Player
from campaign.sessions.models import State
from campaign.sessions.services import deadline_extensions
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
        _send_nothing_more(campaign)
        campaign.archived_at = timezone.now()
        campaign.save()
        return announce(f"The campaign is archived.{lifted}", by)


def bring_back(*, by: Member) -> str:
    by.require_gm()
    with locked(by.campaign, even_if_read_only=True) as campaign:
        if not campaign.archived_at:
            raise Conflict("This campaign is not archived.")
        campaign.archived_at = None
        campaign.save()
        return announce("The campaign is back in play.", by)


def delete(*, name: str, by: Member) -> str:
    """Hide it from everyone until it is erased. `name` is what was typed to confirm that."""
    with locked(by.campaign, by, even_if_read_only=True) as campaign:
        by.require_head_gm(to="delete the campaign")
        if _plain(name) != _plain(campaign.name):
            raise Invalid(Fault("name", f"That is not its name. Type “{campaign}”."))
        _send_nothing_more(campaign)
        campaign.deleted_at = timezone.now()
        campaign.save()
        log(campaign, "The campaign was deleted.", by)
        return f"{campaign} is deleted. You can undo that here for {Campaign.UNDO_DAYS} days."


def deleted_by(user: Player) -> QuerySet[Member]:
    """The user's seats as GM of deleted campaigns that can still be brought back."""
    seats = Member.objects.taken().filter(user=user, role=Role.GM, campaign__is_partial=False)
    return seats.filter(campaign__deleted_at__gt=_undo_horizon()).select_related("campaign")


def undelete(*, by: Member) -> str:
    with locked(by.campaign, even_if_read_only=True) as campaign:
        _require_deleted(campaign)
        campaign.deleted_at = None
        campaign.save()
        missed = campaign.sessions.filter(state=State.SHORE_LEAVE, deadline__lte=timezone.now())
        for session in missed:
            deadline_extensions.give_a_day(session, "The campaign was deleted for a while")
        return announce("The campaign is back, as it was when it was deleted.", by)


def erase_now(*, by: Member) -> str:
    with locked(by.campaign, even_if_read_only=True) as campaign:
        _require_deleted(campaign)
        condemn(campaign)
    erase(campaign)
    return f"{campaign} is erased for good."


def condemn(campaign: Campaign) -> None:
    """Put a campaign beyond undoing. If the caller does not erase it, `erase_expired` will."""
    campaign.deleted_at = timezone.now()
    campaign.is_partial = True
    campaign.save()


def erase_expired() -> None:
    """Erase campaigns whose time for undoing is up, and what a killed process left half made."""
    an_hour_ago = timezone.now() - timedelta(hours=1)
    abandoned = Q(is_partial=True) & (Q(deleted_at=None) | Q(deleted_at__lt=an_hour_ago))
    expired = Campaign.including_partial.filter(abandoned | Q(deleted_at__lte=_undo_horizon()))
    for campaign in expired.exclude(imports__state=ImportState.WORKING):
        erase(campaign)


def _undo_horizon() -> datetime:
    return timezone.now() - timedelta(days=Campaign.UNDO_DAYS)


def _require_deleted(campaign: Campaign) -> None:
    if campaign.is_partial:
        raise Conflict("This campaign is already erased.")
    if not campaign.deleted_at:
        raise Conflict("This campaign is not deleted.")


def _send_nothing_more(campaign: Campaign) -> None:
    campaign.bulletins.all().delete()
    Notice.objects.filter(member__campaign=campaign).update(tries_left=0)


def _plain(name: str) -> str:
    """Phones change capitals and curl quotes unasked."""
    return folded(name).translate(str.maketrans("‘’“”", "''\"\""))
