"""Choosing a contact's stat block, and adding them to a fight."""

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.combat.forms import MoveForm
from campaign.core.forms import cleaned_or_refuse, showing_refusals
from campaign.core.pages import bind_form, success_redirect
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.story.forms.contacts import JoinFightForm
from campaign.story.selectors.stat_blocks import move_for
from campaign.story.services import stat_blocks
from campaign.story.views.contacts import get_contact


@gm_view
def edit(request: Request, me: Member, pk: int) -> HttpResponse:
    """Ask the questions that the game asks of any enemy, and keep the answers."""
    contact = get_contact(me, pk)
    move = move_for(me.campaign)
    form = bind_form(request, MoveForm, move=move, hints=QueryDict(), initial=contact.stat_block)
    if form.is_valid():
        with showing_refusals(form):
            stat_blocks.save(contact=contact, stat_block=form.answers, by=me)
            return success_redirect(request, f"{contact} is ready for a fight.", contact)
    context = {"form": form, "contact": contact}
    return render(request, "story/contacts/stat_block_form.html", context)


@require_POST
@gm_view
def remove(request: Request, me: Member, pk: int) -> HttpResponse:
    contact = get_contact(me, pk)
    stat_blocks.save(contact=contact, stat_block={}, by=me)
    return success_redirect(request, f"{contact} has no stat block now.", contact)


@require_POST
@gm_view
def add_to_fight(request: Request, me: Member, pk: int) -> HttpResponse:
    """Add a contact to a fight, and go to that."""
    contact = get_contact(me, pk)
    how = cleaned_or_refuse(JoinFightForm(contact, data=request.POST))
    fight = stat_blocks.add_to_fight(contact=contact, by=me, **how)
    return success_redirect(request, f"{contact} has joined {fight}.", fight.tracker_url)
