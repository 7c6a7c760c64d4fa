"""The front page, and the encounters that are thrown from it."""

from collections.abc import Mapping

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.core.forms import cleaned_or_refuse
from campaign.core.pages import paginate, success_redirect
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.encounters.forms import throwing
from campaign.encounters.forms.follow_up_throws import CHECKS, Check
from campaign.encounters.models import Encounter
from campaign.encounters.services import encounters, wildlife
from campaign.galaxy.selectors.journeys import location
from campaign.players.request import Request
from rules.dice import Roller
from rules.encounters.findings import Finding
from rules.errors import Conflict


def finding_in(findings: Mapping[int, Finding], at: int) -> Finding:
    """Return the finding with this number, or answer 404."""
    if at not in findings:
        raise Http404
    return findings[at]


@gm_view
def index(request: Request, me: Member) -> HttpResponse:
    """Show the encounters' front page, for the world in `?world=` or else where the crew is."""
    campaign = me.campaign
    asked = throwing.OnAWorld(me.campaign, request.GET)
    is_chosen = "world" in request.GET and asked.is_valid()
    world = asked.cleaned_data["world"] if is_chosen else location(campaign)
    animals = throwing.AnimalForm(campaign)
    habitat = wildlife.habitat(world)
    animals.list_first(habitat)
    context = {
        "world": world,
        "habitat": habitat,
        "where": throwing.OnAWorld(campaign, initial={"world": world}),
        "animals": animals,
        "tables": campaign.animal_tables.select_related("world").defer("findings"),
        "page": paginate(request, campaign.encounters.all()),
        "sought": encounters.SOUGHT,
        "most": encounters.MOST_ENCOUNTERS,
    }
    return render(request, "encounters/index.html", context)


@require_POST
@gm_view
def week(request: Request, me: Member) -> HttpResponse:
    """Throw a week in port."""
    return redirect(
        encounters.spend_week(
            by=me, **cleaned_or_refuse(throwing.WeekForm(me.campaign, request.POST))
        )
    )


@require_POST
@gm_view
def seek(request: Request, me: Member) -> HttpResponse:
    """Throw a patron, a rumour or a stranger."""
    return redirect(
        encounters.seek(by=me, **cleaned_or_refuse(throwing.SeekForm(me.campaign, request.POST)))
    )


@require_POST
@gm_view
def space(request: Request, me: Member) -> HttpResponse:
    """Throw what a ship meets in space."""
    return redirect(encounters.fly(by=me, **cleaned_or_refuse(throwing.SpaceForm(request.POST))))


@gm_view
def show(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show an encounter, with the throws that can follow each of its findings."""
    encounter = get_object_or_404(me.campaign.encounters, pk=pk)
    found = encounter.found
    context = {
        "encounter": encounter,
        "happenings": [
            (at, each, _follow_up_forms(at, each)) for at, each in found.items() if each.name
        ],
        "kept": {person.finding: person for person in encounter.contacts.kept()},
        "misses": [each.check for each in found.values() if not each.name],
        "can_fight": wildlife.can_fight(me),
    }
    return render(request, "encounters/encounter.html", context)


@require_POST
@gm_view
def discard(request: Request, me: Member, pk: int) -> HttpResponse:
    encounter = get_object_or_404(me.campaign.encounters, pk=pk)
    encounters.discard(encounter=encounter, by=me)
    return success_redirect(request, f"Deleted: {encounter}.", "encounters", me.campaign_id)


@require_POST
@gm_view
def rethrow(request: Request, me: Member, pk: int, finding: int) -> HttpResponse:
    """Replace one finding with another from the same table."""
    encounter = _get_encounter_with(me, pk, finding)
    encounters.rethrow(encounter=encounter, at=finding, by=me)
    return _back_to(encounter, finding)


@require_POST
@gm_view
def follow_up(request: Request, me: Member, pk: int, finding: int, sequel: str) -> HttpResponse:
    """Make a throw that follows a finding, such as an animal's reaction."""
    if sequel not in CHECKS:
        raise Http404

    def throw(found: Finding, roll: Roller) -> Finding:
        form = CHECKS[sequel](found, data=request.POST)
        if not form.applies():
            raise Conflict("That roll does not go with this encounter.")
        cleaned_or_refuse(form)
        return form.throw(roll)

    encounter = _get_encounter_with(me, pk, finding)
    encounters.follow_up(encounter=encounter, at=finding, throw=throw, by=me)
    return _back_to(encounter, finding)


@require_POST
@gm_view
def fight(request: Request, me: Member, pk: int, finding: int) -> HttpResponse:
    """Bring an encounter's animal into a fight."""
    return bring_into_fight(request, me, _get_encounter_with(me, pk, finding).found[finding])


def bring_into_fight(request: Request, me: Member, found: Finding) -> HttpResponse:
    """Add an animal to a fight, and redirect to that, saying how many appeared."""
    arrival = wildlife.fight(found=found, by=me)
    throws = "".join(f", on {throw.working}" for throw in arrival.throws)
    said = f"{arrival.name} × {arrival.appeared}{throws}."
    if arrival.joined < arrival.appeared:
        said += f" The fight has room for only {arrival.joined}."
    return success_redirect(request, said, arrival.fight.tracker_url)


def _get_encounter_with(me: Member, pk: int, finding: int) -> Encounter:
    """Return an encounter that has a finding with this number, or answer 404."""
    encounter = get_object_or_404(me.campaign.encounters, pk=pk)
    finding_in(encounter.found, finding)
    return encounter


def _follow_up_forms(at: int, found: Finding) -> dict[str, Check]:
    """Return a form for each throw that can follow this finding."""
    offered = {key: form(found, auto_id=f"{key}-{at}-%s") for key, form in CHECKS.items()}
    return {key: form for key, form in offered.items() if form.applies()}


def _back_to(encounter: Encounter, finding: int) -> HttpResponse:
    """Redirect to one finding on an encounter's page."""
    return redirect(f"{encounter.get_absolute_url()}#finding-{finding}")
