"""Archiving a campaign and deleting it, and undoing each."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign.archive.models import ImportState
from campaign.archive.services.erasing import erase
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Campaign, Member, Notice, Role
from campaign.crews.news import log
from campaign.players.models import Player
from campaign.sessions.models import State
from campaign.sessions.services import deadline_extensions
from rules.errors import Conflict, Fault, Invalid
from rules.parsing import folded


def archive(*, by: Member) -> Activity:
    """Make a campaign read-only, with no deadline pending and no news left to send."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        if due := campaign.sessions.due().first():
            raise Conflict(f"{due} is being paid out or closed. Try again in a moment.")
        timed = campaign.sessions.under_way().exclude(deadline=None)
        said = "The campaign is archived."
        if timed.update(deadline=None):
            said += " Shore leave no longer has a deadline."
        _send_nothing_more(campaign)
        campaign.archived_at = timezone.now()
        campaign.save()
        return log(campaign, said, by)


def unarchive(*, by: Member) -> Activity:
    """Make an archived campaign writable again."""
    by.require_gm()
    with locked(by.campaign, even_if_read_only=True) as campaign:
        if not campaign.archived_at:
            raise Conflict("This campaign is not archived.")
        campaign.archived_at = None
        campaign.save()
        return log(campaign, "The campaign is back in play.", by)


def delete(*, name: str, by: Member) -> None:
    """Hide a campaign from everyone until it is erased. `name` is typed to confirm that."""
    with locked(by.campaign, by, even_if_read_only=True) as campaign:
        by.require_head_gm(to="delete the campaign")
        if _comparable(name) != _comparable(campaign.name):
            raise Invalid(Fault("name", f"That is not its name. Type “{campaign}”."))
        _send_nothing_more(campaign)
        campaign.deleted_at = timezone.now()
        campaign.save()
        log(campaign, "The campaign was deleted.", by)


def deleted_by(user: Player) -> QuerySet[Member]:
    """Return the user's seats as GM of deleted campaigns that can still be brought back."""
    seats = Member.objects.taken().filter(user=user, role=Role.GM, campaign__is_partial=False)
    return seats.filter(campaign__deleted_at__gt=_oldest_undoable_deletion()).select_related(
        "campaign"
    )


def undelete(*, by: Member) -> Activity:
    """Bring back a deleted campaign. A deadline that passed meanwhile gets another day."""
    with locked(by.campaign, even_if_read_only=True) as campaign:
        _require_deleted(campaign)
        campaign.deleted_at = None
        campaign.save()
        missed = campaign.sessions.filter(state=State.SHORE_LEAVE, deadline__lte=timezone.now())
        for session in missed:
            deadline_extensions.extend_by_a_day(session, "The campaign was deleted for a while")
        return log(campaign, "The campaign is back, as it was when it was deleted.", by)


def erase_now(*, by: Member) -> None:
    """Erase a deleted campaign for good, without waiting for its time to be up."""
    with locked(by.campaign, even_if_read_only=True) as campaign:
        _require_deleted(campaign)
        mark_for_erasure(campaign)
    erase(campaign)


def mark_for_erasure(campaign: Campaign) -> None:
    """Mark a campaign as past undoing. If the caller does not erase it, `erase_expired` will."""
    campaign.deleted_at = timezone.now()
    campaign.is_partial = True
    campaign.save()


def erase_expired() -> None:
    """Erase campaigns whose time for undoing is up, and what a killed process left half made."""
    an_hour_ago = timezone.now() - timedelta(hours=1)
    abandoned = Q(is_partial=True) & (Q(deleted_at=None) | Q(deleted_at__lt=an_hour_ago))
    expired = Campaign.including_partial.filter(
        abandoned | Q(deleted_at__lte=_oldest_undoable_deletion())
    )
    for campaign in expired.exclude(imports__state=ImportState.WORKING):
        erase(campaign)


def _oldest_undoable_deletion() -> datetime:
    return timezone.now() - timedelta(days=Campaign.UNDO_DAYS)


def _require_deleted(campaign: Campaign) -> None:
    if campaign.is_partial:
        raise Conflict("This campaign is already erased.")
    if not campaign.deleted_at:
        raise Conflict("This campaign is not deleted.")


def _send_nothing_more(campaign: Campaign) -> None:
    """Drop the campaign's mail and chat messages that have not been sent yet."""
    campaign.bulletins.all().delete()
    Notice.objects.filter(member__campaign=campaign).update(tries_left=0)


def _comparable(name: str) -> str:
    """Return a name without the capitals and curled quotes that phones add unasked."""
    return folded(name).translate(str.maketrans("‘’“”", "''\"\""))
