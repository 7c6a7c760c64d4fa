"""The front page, and the encounters that are thrown from it."""

from collections.abc import Mapping

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.core.forms import valid
from campaign.core.pages import done, page_of
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.encounters import forms
from campaign.encounters.forms.follow_ups import CHECKS, Check
from campaign.encounters.models import Encounter
from campaign.encounters.services import encounters, wildlife
from campaign.galaxy.services.charting import location
from campaign.players.request import Request
from rules.dice import Roller
from rules.encounters.findings import Finding
from rules.errors import Conflict


def finding_in(findings: Mapping[int, Finding], at: int) -> Finding:
    if at not in findings:
        raise Http404
    return findings[at]


@gm_view
def index(request: Request, me: Member) -> HttpResponse:
    """About the world in `?world=`, or else the one where the crew is."""
    campaign = me.campaign
    asked = forms.OnAWorld(me.campaign, request.GET)
    is_chosen = "world" in request.GET and asked.is_valid()
    world = asked.cleaned_data["world"] if is_chosen else location(campaign)
    animals = forms.AnimalForm(campaign)
    animals.favour(habitat := wildlife.habitat(world))
    context = {
        "world": world,
        "habitat": habitat,
        "where": forms.OnAWorld(campaign, initial={"world": world}),
        "animals": animals,
        "tables": campaign.animal_tables.select_related("world").defer("findings"),
        "people": campaign.people.select_related("world"),
        "page": page_of(request, campaign.encounters.all()),
        "sought": encounters.SOUGHT,
        "most": encounters.MOST_ENCOUNTERS,
    }
    return render(request, "encounters/index.html", context)


@require_POST
@gm_view
def week(request: Request, me: Member) -> HttpResponse:
    return redirect(
        encounters.spend_week(by=me, **valid(forms.WeekForm(me.campaign, request.POST)))
    )


@require_POST
@gm_view
def seek(request: Request, me: Member) -> HttpResponse:
    return redirect(encounters.seek(by=me, **valid(forms.SeekForm(me.campaign, request.POST))))


@require_POST
@gm_view
def space(request: Request, me: Member) -> HttpResponse:
    return redirect(encounters.fly(by=me, **valid(forms.SpaceForm(request.POST))))


@gm_view
def show(request: Request, me: Member, pk: int) -> HttpResponse:
    encounter = get_object_or_404(me.campaign.encounters, pk=pk)
    found = encounter.found
    context = {
        "encounter": encounter,
        "happenings": [(at, each, _checks(at, each)) for at, each in found.items() if each.name],
        "kept": {person.finding: person for person in encounter.people.all()},
        "misses": [each.check for each in found.values() if not each.name],
        "can_fight": wildlife.can_fight(me),
    }
    return render(request, "encounters/encounter.html", context)


@require_POST
@gm_view
def discard(request: Request, me: Member, pk: int) -> HttpResponse:
    said = encounters.discard(encounter=get_object_or_404(me.campaign.encounters, pk=pk), by=me)
    return done(request, said, "encounters", me.campaign_id)


@require_POST
@gm_view
def rethrow(request: Request, me: Member, pk: int, finding: int) -> HttpResponse:
    encounters.rethrow(encounter=(encounter := _holding(me, pk, finding)), at=finding, by=me)
    return _back_to(encounter, finding)


@require_POST
@gm_view
def follow_up(request: Request, me: Member, pk: int, finding: int, sequel: str) -> HttpResponse:
    if sequel not in CHECKS:
        raise Http404

    def throw(found: Finding, roll: Roller) -> Finding:
        form = CHECKS[sequel](found, data=request.POST)
        if not form.applies():
            raise Conflict("That throw does not go with this encounter.")
        valid(form)
        return form.throw(roll)

    encounter = _holding(me, pk, finding)
    encounters.follow_up(encounter=encounter, at=finding, throw=throw, by=me)
    return _back_to(encounter, finding)


@require_POST
@gm_view
def fight(request: Request, me: Member, pk: int, finding: int) -> HttpResponse:
    joined, said = wildlife.fight(found=_holding(me, pk, finding).found[finding], by=me)
    return done(request, said, joined.tracker_url)


def _holding(me: Member, pk: int, finding: int) -> Encounter:
    encounter = get_object_or_404(me.campaign.encounters, pk=pk)
    finding_in(encounter.found, finding)
    return encounter


def _checks(at: int, found: Finding) -> dict[str, Check]:
    offered = {key: form(found, auto_id=f"{key}-{at}-%s") for key, form in CHECKS.items()}
    return {key: form for key, form in offered.items() if form.applies()}


def _back_to(encounter: Encounter, finding: int) -> HttpResponse:
    return redirect(f"{encounter.get_absolute_url()}#finding-{finding}")
