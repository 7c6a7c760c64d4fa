from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.pages import done
from campaign.crews.access import gm_view
from campaign.crews.models import Campaign, Member
from campaign.games.machinations.forms.bestiary import FORMS
from campaign.games.machinations.models.bestiary import Menace, Plan
from campaign.games.machinations.selectors.content import content_of
from campaign.games.machinations.services import bestiary
from campaign.players.request import Request
from rules.errors import Conflict, Invalid
from rules.machinations.content.trait_groups import TRAIT_GROUPS
from rules.machinations.enemies.book_enemies import ENEMIES
from rules.machinations.enemies.designs import Design, DesignSheet
from rules.machinations.enemies.traps import TRAPS, TrapDesign
from rules.machinations.enemies.variants import Variant
from rules.machinations.enemies.waves import WAVES
from rules.parsing import Json

VARIANTS = {each.key: Variant.of(each) for each in ENEMIES}
BLANKS: dict[str, Plan] = {
    "beast": Design(kind="beast", damage_type="penetrating"),
    "goon": Design(kind="goon"),
    "variant": VARIANTS["security-guard"],
    "trap": TrapDesign(),
}


def home(me: Member, key: str) -> str:
    return f"{reverse('machinations:bestiary', args=[me.campaign_id])}#{key}"


@gm_view
def index(request: Request, me: Member) -> HttpResponse:
    own = [(each, each.plan) for each in me.campaign.menaces.all()]
    content = content_of(me.campaign)
    crew_size = me.campaign.characters.active().count()
    context = {
        "own_enemies": [
            (each, plan.stat_block(content)) for each, plan in own if plan.kind != "trap"
        ],
        "own_traps": [(each, plan) for each, plan in own if plan.kind == "trap"],
        "enemies": list(ENEMIES),
        "traps": TRAPS,
        "crew_size": crew_size,
        "waves": [(wave, wave.squads(crew_size)) for wave in WAVES],
    }
    return render(request, "games/machinations/bestiary.html", context)


@gm_view
def new(request: Request, me: Member, sort: str) -> HttpResponse:
    """Starts from the enemy or trap whose key is `?from=`, if there is one."""
    if sort not in BLANKS:
        raise Http404
    start = _plan(me.campaign, request.GET.get("from", ""))
    return _builder(request, me, start if start and start.kind == sort else BLANKS[sort])


@gm_view
def edit(request: Request, me: Member, pk: int) -> HttpResponse:
    menace = get_object_or_404(me.campaign.menaces, pk=pk)
    return _builder(request, me, menace.plan, menace)


@require_POST
@gm_view
def delete(request: Request, me: Member, pk: int) -> HttpResponse:
    said = bestiary.delete(menace=get_object_or_404(me.campaign.menaces, pk=pk), by=me)
    return done(request, said, "machinations:bestiary", me.campaign_id)


@require_POST
@gm_view
def award_trap(request: Request, me: Member, trap: str) -> HttpResponse:
    if not isinstance(plan := _plan(me.campaign, trap), TrapDesign):
        raise Http404
    return done(request, bestiary.award_trap(trap=plan, by=me), home(me, trap))


def _plan(campaign: Campaign, key: str) -> Plan | None:
    if key in TRAPS:
        return TRAPS[key].design
    own = (each.plan for each in campaign.menaces.all() if each.key == key)
    return VARIANTS.get(key) or next(own, None)


def _builder(
    request: Request, me: Member, start: Plan, menace: Menace | None = None
) -> HttpResponse:
    """Through htmx it only previews."""
    kind = start.kind
    is_sent = request.method == "POST"
    content = content_of(me.campaign)
    typed = request.POST if is_sent else FORMS[kind].typed(start.as_json())
    form = FORMS[kind](kind, content, typed)
    context: Json = {"form": form, "kind": kind, "menace": menace, "groups": TRAIT_GROUPS}
    try:
        context["plan"] = plan = form.plan()
        if not isinstance(plan, TrapDesign):
            context["stat_block"] = plan.stat_block(content)
        if isinstance(plan, Design):
            context["workings"] = DesignSheet(plan, content)
            context["problems"] = [fault.message for fault in plan.faults(content)]
        if is_sent and not request.htmx:
            saved = bestiary.save(plan=plan, menace=menace, by=me)
            return done(request, f"{saved} is in the bestiary.", home(me, saved.key))
    except Invalid as refusal:
        context["problems"] = [fault.message for fault in refusal.faults]
    except Conflict as refusal:
        context["problems"] = [str(refusal)]
    page = "games/machinations/menace.html" + ("#preview" if request.htmx else "")
    return render(request, page, context)
