"""The pages for the people whom a GM keeps."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.core.forms import changed_values, showing_refusals, track_changes
from campaign.core.pages import bind_form, success_redirect
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.encounters.forms.editing import ChartForm, MetForm, PersonForm
from campaign.encounters.forms.follow_up_throws import InfluenceForm
from campaign.encounters.models import Person
from campaign.encounters.services import people
from campaign.players.request import Request
from rules.encounters.attitudes import LADDER
from rules.encounters.people_tables import TRUTHS


@gm_view
def edit(request: Request, me: Member, pk: int | None = None) -> HttpResponse:
    """Add or change a kept person. Someone new starts with whatever the query string gives."""
    person = None if pk is None else get_object_or_404(me.campaign.people, pk=pk)
    own = (person or Person()).own_truths
    initial = None if person else request.GET.dict()
    form = track_changes(
        bind_form(request, PersonForm, campaign=me.campaign, instance=person, initial=initial)
    )
    truths = bind_form(request, ChartForm, chart=TRUTHS, own=own, caption="Twist ", prefix="truths")
    if form.is_valid() and truths.is_valid():
        met = {} if person else MetForm(me.campaign, request.GET).place
        with showing_refusals(form):
            kept = people.keep(
                person=person, truths=changed_values(truths), by=me, **form.entered, **met
            )
            return success_redirect(request, f"{kept} is saved.", kept)
    context = {"form": form, "truths": truths, "person": person}
    return render(request, "encounters/person_form.html", context)


@gm_view
def show(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show a kept person. A POST is a try at influencing them."""
    person = get_object_or_404(me.campaign.people, pk=pk)
    form = bind_form(request, InfluenceForm)
    if form.is_valid():
        result = people.influence(person=person, by=me, **form.cleaned_data)
        return success_redirect(request, f"{result.name}. {result.text}", person)
    context = {"person": person, "form": form, "ladder": LADDER}
    return render(request, "encounters/person.html", context)


@require_POST
@gm_view
def throw_truth(request: Request, me: Member, pk: int) -> HttpResponse:
    """Throw for what is really behind a patron's job."""
    person = get_object_or_404(me.campaign.people, pk=pk)
    truth = people.throw_truth(person=person, by=me)
    return success_redirect(request, person.truths[truth], person)


@require_POST
@gm_view
def forget(request: Request, me: Member, pk: int) -> HttpResponse:
    """Delete a kept person."""
    person = get_object_or_404(me.campaign.people, pk=pk)
    people.forget(person=person, by=me)
    return success_redirect(request, f"Deleted: {person}.", "encounters", me.campaign_id)
