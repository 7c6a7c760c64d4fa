"""The list of people and factions, and each one's page, which is that of its note."""

from typing import Any

from django.db.models import Exists
from django.db.models.functions import Lower
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.forms import changed_values, track_changes
from campaign.core.pages import bind_form, paginate, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.encounters.forms.follow_up_throws import InfluenceForm
from campaign.journal.models import Note, Subject
from campaign.players.request import Request
from campaign.story.forms.contacts import DetailsForm, JoinFightForm, MetForm, StandingForm
from campaign.story.models import Appearance, Contact
from campaign.story.selectors import appearances as seen
from campaign.story.selectors import stat_blocks
from campaign.story.services import appearances, contacts
from rules.encounters.attitudes import STANDINGS

DETAILS = ("role", "world", "faction")


def get_contact(me: Member, pk: int) -> Contact:
    """Return a contact whom the member may see, or answer 404."""
    return get_object_or_404(me.campaign.contacts.seen_by(me), pk=pk)


@member_view
def index(request: Request, me: Member) -> HttpResponse:
    """List the people and the factions, with what is owed either way."""
    campaign = me.campaign
    everyone = campaign.contacts.seen_by(me).defer("note__body", "note__gm_part")
    context = {
        "page": paginate(request, everyone.order_by("-note__kind", Lower("note__title"), "id"), 60),
        "favours": campaign.favours.seen_by(me).unsettled().order_by("state", "-id"),
    }
    return render(request, "story/contacts/index.html", context)


def show(request: Request, me: Member, note: Note, context: dict[str, Any]) -> HttpResponse:
    """Show a person or a faction, without anything that the member may not see."""
    campaign = me.campaign
    everyone = campaign.contacts.seen_by(me)
    not_met_in = campaign.sessions.in_play().exclude(appearances__contact__note=note)
    in_full: Any = everyone.select_related("world", "faction__note")
    contact = get_object_or_404(in_full.annotate(can_be_met=Exists(not_met_in)), note=note)
    home = contact.world
    faction = contact.faction
    changes = list(contact.standing_changes.seen_by(me).select_related("session"))
    favours = campaign.favours.seen_by(me).filter(contact=contact)
    context |= {
        "contact": contact,
        "home": home if home and (home.is_revealed or me.is_gm) else None,
        "faction": faction if faction and faction.is_faction and faction.is_seen_by(me) else None,
        "members": everyone.filter(faction=contact).by_name() if contact.is_faction else [],
        "jobs": campaign.jobs.seen_by(me).filter(patron=contact),
        "ladder": STANDINGS,
        "changes": changes,
        "favours": sorted(favours, key=lambda each: each.is_settled),
        "appearances": seen.of(contact, me),
    }
    if me.is_gm:
        context |= {
            "standing_form": StandingForm(initial={"standing": contact.standing}),
            "influence_form": InfluenceForm(),
            "stat_block": stat_blocks.summary_of(campaign, contact.stat_block),
            "fight_form": JoinFightForm(contact) if contact.stat_block else None,
            "ships": campaign.starships.filter(faction__in=contact.fleet_names),
            "can_be_met": contact.can_be_met,
        }
    return render(request, "story/contacts/contact.html", context)


def details_form(request: Request, me: Member, note: Note | None) -> DetailsForm | None:
    """Return a GM's further fields. Someone new starts with whatever the query string gives."""
    if not me.is_gm:
        return None
    contact = note.contact if note else None
    if not contact:
        asked = {name: request.GET.get(name) for name in DETAILS}
        form = bind_form(request, DetailsForm, campaign=me.campaign, contact=None, initial=asked)
        form.met = MetForm(me.campaign, request.GET).place
        return form
    initial = model_to_dict(contact, DETAILS)
    form = bind_form(request, DetailsForm, campaign=me.campaign, contact=contact, initial=initial)
    return track_changes(form)


def save_details(form: DetailsForm, note: Note, me: Member) -> None:
    """Save all that was entered for someone new, and for anyone else only what was edited."""
    entered = changed_values(form) if form.contact else form.cleaned_data
    contacts.describe(contact=note.contact, by=me, **entered)
    if form.met:
        contacts.mark_as_met(contact=note.contact, by=me, **form.met)


@require_POST
@gm_view
def redraw(request: Request, me: Member, pk: int) -> HttpResponse:
    contact = get_contact(me, pk)
    contacts.redraw(contact=contact, by=me)
    return redirect(contact)


@require_POST
@gm_view
def meet(request: Request, me: Member, pk: int) -> HttpResponse:
    contact = get_contact(me, pk)
    appearances.meet(contact=contact, by=me)
    return success_redirect(request, f"The crew has met {contact}.", contact)


@require_POST
@gm_view
def forget_appearance(request: Request, me: Member, pk: int) -> HttpResponse:
    ours = Appearance.objects.filter(contact__campaign=me.campaign, fight=None)
    appearance = get_object_or_404(ours, pk=pk)
    appearances.forget(appearance=appearance, by=me)
    return success_redirect(request, f"Removed: {appearance}.", appearance.contact)


@gm_view
def saved_npc(request: Request, me: Member, pk: int, page: str = "note") -> HttpResponse:
    """Lead from a saved NPC's address under Generators to a page of their note."""
    return redirect(page, me.campaign_id, get_contact(me, pk).note_id)


@gm_view
def new_saved_npc(request: Request, me: Member) -> HttpResponse:
    query = {"kind": Subject.PERSON, "secret": "on", **request.GET.dict()}
    return redirect(reverse("new-note", args=[me.campaign_id], query=query))
