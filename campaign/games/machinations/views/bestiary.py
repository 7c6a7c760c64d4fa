"""The GM's bestiary: the book's enemies and traps, and the editor for the campaign's own."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.pages import success_redirect
from campaign.crews.access import gm_view
from campaign.crews.models import Campaign, Member
from campaign.games.machinations.forms.bestiary import FORMS
from campaign.games.machinations.models.bestiary import CustomEnemy, Plan
from campaign.games.machinations.selectors.content import content_of, content_seen_by
from campaign.games.machinations.services import bestiary
from campaign.players.request import Request
from rules.errors import Conflict, Invalid
from rules.machinations.content.trait_groups import TRAIT_GROUPS
from rules.machinations.enemies.book_enemies import ENEMIES
from rules.machinations.enemies.designs import Design, DesignSheet
from rules.machinations.enemies.stat_block import Block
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
FOLDED_LISTS = ("traits", "skills", "powers")


def _bestiary_url(me: Member, key: str) -> str:
    """Return the address of one entry on the bestiary's page."""
    return f"{reverse('machinations:bestiary', args=[me.campaign_id])}#{key}"


@gm_view
def index(request: Request, me: Member) -> HttpResponse:
    """Show the campaign's own enemies and traps, and then the book's."""
    own = [(each, each.plan) for each in me.campaign.custom_enemies.all()]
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
    """Make an enemy or a trap, starting from the one whose key is `?from=`, if there is one."""
    if sort not in BLANKS:
        raise Http404
    start = _find_plan(me.campaign, request.GET.get("from", ""))
    return _editor(request, me, start if start and start.kind == sort else BLANKS[sort])


@gm_view
def edit(request: Request, me: Member, pk: int) -> HttpResponse:
    custom = get_object_or_404(me.campaign.custom_enemies, pk=pk)
    return _editor(request, me, custom.plan, custom)


@require_POST
@gm_view
def delete(request: Request, me: Member, pk: int) -> HttpResponse:
    custom = get_object_or_404(me.campaign.custom_enemies, pk=pk)
    bestiary.delete(custom=custom, by=me)
    return success_redirect(
        request, f"{custom} is out of the bestiary.", "machinations:bestiary", me.campaign_id
    )


@require_POST
@gm_view
def award_trap(request: Request, me: Member, trap: str) -> HttpResponse:
    """Log a trap's XP in the session that is being played."""
    plan = _find_plan(me.campaign, trap)
    if not isinstance(plan, TrapDesign):
        raise Http404
    session = bestiary.award_trap(trap=plan, by=me)
    said = f"{plan.name}: {plan.xp} XP is logged in {session}."
    return success_redirect(request, said, _bestiary_url(me, trap))


def _find_plan(campaign: Campaign, key: str) -> Plan | None:
    """Return the book's or the campaign's enemy or trap with this key, to start from."""
    if key in TRAPS:
        return TRAPS[key].design
    own = (each.plan for each in campaign.custom_enemies.all() if each.key == key)
    return VARIANTS.get(key) or next(own, None)


def _totals(enemy: Block, workings: DesignSheet) -> dict[str, str]:
    """Return the figures that a pick may change, by name."""
    figures = {
        "Hit Points": enemy.hit_points,
        "Close Defence": enemy.close_defence,
        "Ranged Defence": enemy.ranged_defence,
        "Armour": enemy.armour_roll,
        "Attacks": enemy.attacks,
        "To hit": enemy.attack,
        "Initiative": enemy.initiative,
        "Speed": enemy.speed,
        **{arm.name: arm.damage for arm in enemy.arms},
        **{save.label: figure for save, figure in enemy.saves.items()},
        "Advances left": workings.advances_left.value,
    }
    return {name: str(figure) for name, figure in figures.items()}


def _editor(
    request: Request, me: Member, start: Plan, custom: CustomEnemy | None = None
) -> HttpResponse:
    """Show the editor with its preview, and save a sound plan.

    htmx gets only the preview, or the folded list that `?list=` names.
    """
    kind = start.kind
    is_sent = request.method == "POST"
    content = content_seen_by(me)
    typed = request.POST if is_sent else FORMS[kind].fields_for(start.as_json())
    form = FORMS[kind](kind, content, typed)
    context: Json = {"form": form, "kind": kind, "custom": custom, "groups": TRAIT_GROUPS}
    wanted = request.GET.get("list", "")
    context["open_lists"] = FOLDED_LISTS if is_sent else [wanted]
    if request.htmx and not is_sent and wanted in FOLDED_LISTS:
        context |= {"what": wanted, "rows": getattr(form, wanted, [])}
        return render(request, "games/machinations/custom_enemy_list.html", context)
    try:
        plan = form.plan()
        context["plan"] = plan
        if not isinstance(plan, TrapDesign):
            context["stat_block"] = plan.stat_block(content)
        if isinstance(plan, Design):
            context["workings"] = DesignSheet(plan, content)
            context["totals"] = _totals(context["stat_block"], context["workings"])
            context["problems"] = [fault.message for fault in plan.faults(content)]
        if is_sent and not request.htmx:
            saved = bestiary.save(plan=plan, custom=custom, by=me)
            return success_redirect(
                request, f"{saved} is in the bestiary.", _bestiary_url(me, saved.key)
            )
    except Invalid as refusal:
        context["problems"] = [fault.message for fault in refusal.faults]
    except Conflict as refusal:
        context["problems"] = [str(refusal)]
    page = "games/machinations/custom_enemy.html" + ("#preview" if request.htmx else "")
    return render(request, page, context)
