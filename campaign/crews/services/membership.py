"""Inviting people to a campaign, their joining it, their roles, and their leaving."""

from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import ManyToOneRel
from django.utils import timezone

from campaign.crews.lock import locked
from campaign.crews.models import Invitation, Member, Role
from campaign.crews.news import log
from campaign.players.models import Player
from campaign.players.services import accounts as players
from rules.errors import Conflict

MOST_MEMBERS = 50
MOST_INVITATIONS = 200
UNMERGED = {"crews.Invitation", "ledger.Transfer", "characters.Revision"}
"""What stays with a seat that is merged into a member: its link, and rows that never change."""


def invite(*, by: Member, days: int = 7, seat: Member | None = None) -> Invitation:
    """Make an invitation link. One for a vacant seat revokes any earlier link to that seat."""
    by.require_gm()
    with locked(by.campaign, seat) as campaign:
        if seat:
            if not seat.is_vacant:
                raise Conflict(f"{seat}'s seat is not waiting to be claimed.")
            if seat.is_gm:
                by.require_head_gm(to=f"invite a {seat.title}")
            campaign.invitations.filter(seat=seat).update(revoked=True)
        live = campaign.invitations.filter(revoked=False, expires_at__gt=timezone.now())
        if live.count() >= MOST_INVITATIONS:
            raise Conflict(f"A campaign can have at most {MOST_INVITATIONS} links. Revoke one.")
        until = timezone.now() + timedelta(days=days)
        return campaign.invitations.create(expires_at=until, seat=seat)


def revoke(*, invitation: Invitation, by: Member) -> None:
    """Stop an invitation link from working. Those who joined by it stay."""
    by.require_gm()
    with locked(by.campaign):
        invitation.revoked = True
        invitation.save(update_fields=["revoked"])


def join(*, invitation: Invitation, user: Player) -> Member:
    """Give the user a seat in the invitation's campaign, unless they have one, and return it."""
    with locked(invitation.campaign, invitation) as campaign:
        if not invitation.is_live:
            raise Conflict("This invitation has expired or been revoked. Ask for a new one.")
        seat = invitation.seat
        member = campaign.members.filter(user=user).first() or seat or Member(campaign=campaign)
        if member.user_id and not member.removed_at:
            return _merge_seat(seat, member) if seat else member
        if member.removed_at and member.removed_at >= invitation.created_at:
            raise Conflict(
                "You left or were removed after this invitation was made. Ask for a new one."
            )
        if campaign.members.present().count() >= MOST_MEMBERS:
            raise Conflict(f"A campaign can have at most {MOST_MEMBERS} members.")
        claim = f", in {seat}'s seat" if seat else ""
        member.role = member.role if member is seat else Role.PLAYER
        member.user = user
        member.name = user.username
        member.removed_at = None
        member.save()
        log(campaign, f"{member} joined the campaign{claim}.")
        return _merge_seat(seat, member) if seat and member is not seat else member


def _merge_seat(seat: Member, member: Member) -> Member:
    """Move all of a vacant seat's rows to someone who is already a member, and close the seat."""
    if member.is_gm:
        raise Conflict(f"This link is for {seat}. Send it to them.")
    for relation in Member._meta.get_fields(include_hidden=True):
        if (
            isinstance(relation, ManyToOneRel)
            and relation.related_model._meta.label not in UNMERGED
        ):
            _move_rows(relation, seat, member)
    seat.removed_at = timezone.now()
    seat.save()
    log(member.campaign, f"{member} now plays {seat}'s characters.")
    return member


def _move_rows(relation: ManyToOneRel, seat: Member, member: Member) -> None:
    """Move the seat's rows to the member. Where each may have only one, the member's own stays."""
    name = relation.field.name
    rows = relation.related_model._base_manager.filter(**{name: seat})
    try:
        with transaction.atomic():
            rows.update(**{name: member})
    except IntegrityError:
        for pk in list(rows.values_list("pk", flat=True)):
            with suppress(IntegrityError), transaction.atomic():
                rows.filter(pk=pk).update(**{name: member})


@transaction.atomic
def sign_up(*, invitation: Invitation, **account: str) -> Player:
    """Make an account and join with it, or do neither."""
    user = players.register(owner=False, **account)
    join(invitation=invitation, user=user)
    return user


def set_role(*, member: Member, role: str, by: Member) -> None:
    """Change a member's role. There is one GM, so naming a new one makes the old one a co-GM."""
    with locked(by.campaign, member, by) as campaign:
        by.require_head_gm(to="change roles")
        if member == by:
            raise Conflict(f"Make someone else {campaign.rules.gm} instead: a campaign needs one.")
        if role == Role.GM:
            by.role = Role.CO_GM
            by.save()
        member.role = role
        member.save()
        log(campaign, f"{member} is now {member.title}.", by)


def remove(*, member: Member, by: Member) -> None:
    """Take a member's seat away, or give up one's own."""
    with locked(by.campaign, member, by) as campaign:
        if member != by:
            by.require_gm()
        if member.role == Role.GM:
            raise Conflict(f"Make someone else {campaign.rules.gm} first: a campaign needs one.")
        if member.is_gm and member != by:
            by.require_head_gm(to=f"remove a {member.title}")
        member.removed_at = timezone.now()
        member.save()
        member.notices.all().delete()
        verb = "left" if member == by else "was removed from"
        log(campaign, f"{member} {verb} the campaign.", by)
