from datetime import timedelta

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaign.core import site_address
from campaign.core.forms import cleaned_or_refuse, showing_refusals
from campaign.core.pages import ErrorRedirect, bind_form, paginate, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.forms import InvitationForm, RoleForm
from campaign.crews.models import Invitation, Member, Role
from campaign.crews.services import membership
from campaign.players.forms import SignUpForm
from campaign.players.models import Player
from campaign.players.request import Request
from campaign.players.views.signing_in import authenticate_player
from rules.errors import Conflict, Invalid
from rules.parsing import Json


@login_not_required
def join(request: HttpRequest, code: str) -> HttpResponse:
    """Show an invitation and accept it, making an account first for a visitor who has none."""
    invitation = Invitation.objects.filter(code=code).first()
    if invitation and invitation.seat and _has_just_claimed(request, invitation.seat):
        return success_redirect(request, "Welcome aboard.", invitation.campaign)
    if not (invitation and invitation.is_live):
        return render(request, "crews/invitation_over.html", status=404)
    form = None
    if not request.user.is_authenticated:
        form = bind_form(request, SignUpForm)
        if form.is_valid():
            with showing_refusals(form):
                login(request, _sign_up(request, invitation, form.cleaned_data))
                return success_redirect(request, "Welcome aboard.", invitation.campaign)
    elif request.method == "POST":
        try:
            membership.join(invitation=invitation, user=request.user)
        except Conflict as refusal:
            return ErrorRedirect(request, str(refusal))
        return success_redirect(request, "Welcome aboard.", invitation.campaign)
    return render(request, "crews/join.html", {"invitation": invitation, "form": form})


def _has_just_claimed(request: HttpRequest, seat: Member) -> bool:
    """Say whether the visitor holds this seat. A sign-up that is sent twice signs them in."""
    if not seat.user or seat.removed_at:
        return False
    form = bind_form(request, SignUpForm)
    if form.is_valid() and _existing_account(request, form.cleaned_data) == seat.user:
        login(request, seat.user)
    return request.user == seat.user


def _sign_up(request: HttpRequest, invitation: Invitation, account: Json) -> Player:
    """Make the account and join. If the form is sent twice, the second finds the same account."""
    try:
        return membership.sign_up(invitation=invitation, **account)
    except Invalid:
        if not (player := _existing_account(request, account)):
            raise
    membership.join(invitation=invitation, user=player)
    return player


def _existing_account(request: HttpRequest, account: Json) -> Player | None:
    """Return the account that a sign-up names, if it exists and the password is right."""
    if not Player.objects.filter(username__iexact=account["username"]).exists():
        return None
    return authenticate_player(request, account["username"], account["password"])


@member_view
def members(request: Request, me: Member) -> HttpResponse:
    """List the members and the live invitation links, and make a new link."""
    form = bind_form(request, InvitationForm)
    if form.is_valid():
        membership.invite(by=me, **form.cleaned_data)
        return success_redirect(
            request, "Send the new link to your players.", "members", me.campaign_id
        )
    live = me.campaign.invitations.filter(revoked=False, expires_at__gt=timezone.now(), seat=None)
    links = [(each, site_address.link(request, each.get_absolute_url())) for each in live]
    playing = Prefetch("characters", me.campaign.characters.active(), to_attr="playing")
    context = {
        "form": form,
        "members": me.campaign.members.present().prefetch_related(playing),
        "invitations": links if me.is_gm else [],
        "roles": [(role, me.campaign.title_of(role)) for role in Role],
    }
    return render(request, "crews/members.html", context)


@require_POST
@gm_view
def invite(request: Request, me: Member) -> HttpResponse:
    """Go to the group's invitation link, making one first unless one will last another day."""
    tomorrow = timezone.now() + timedelta(days=1)
    if not me.campaign.invitations.filter(revoked=False, expires_at__gt=tomorrow, seat=None):
        membership.invite(by=me)
    return redirect("members", me.campaign_id)


@require_POST
@gm_view
def revoke(request: Request, me: Member, pk: int) -> HttpResponse:
    invitation = get_object_or_404(me.campaign.invitations, pk=pk)
    membership.revoke(invitation=invitation, by=me)
    back = "seats" if invitation.seat_id else "members"
    return success_redirect(request, "That link no longer works.", back, me.campaign_id)


@require_POST
@gm_view
def set_role(request: Request, me: Member, pk: int) -> HttpResponse:
    member = get_object_or_404(me.campaign.members.present(), pk=pk)
    membership.set_role(member=member, by=me, **cleaned_or_refuse(RoleForm(request.POST)))
    return success_redirect(
        request, f"{member} is now {member.get_role_display()}.", "members", me.campaign_id
    )


@member_view
def activity(request: Request, me: Member) -> HttpResponse:
    """Show the campaign's log."""
    page = paginate(request, me.campaign.activity.select_related("by"))
    return render(request, "crews/activity.html", {"page": page})


@require_POST
@member_view
def dismiss_notices(request: Request, me: Member, latest: int) -> HttpResponse:
    """Delete the visitor's notices, up to the latest that their page showed."""
    me.notices.filter(pk__lte=latest).delete()
    return redirect(me.campaign)
