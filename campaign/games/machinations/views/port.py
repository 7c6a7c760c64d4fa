"""The port: where the crew spends its shore leave, and what each of them does there."""

from dataclasses import replace
from heapq import nlargest
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.characters.models import SHEET_RELATIONS, Character
from campaign.characters.services.health import living
from campaign.core.forms import cleaned_or_refuse, showing_refusals
from campaign.core.pages import success_redirect
from campaign.core.prepared import prefetch, prepared
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Campaign, Member
from campaign.galaxy.models import World
from campaign.galaxy.selectors.journeys import location
from campaign.games.machinations.forms.downtime import ChoiceForm, StoryForm
from campaign.games.machinations.models.downtime import Target
from campaign.games.machinations.selectors.downtime import Option, Port, latest_leave
from campaign.games.machinations.services import downtime
from campaign.ledger.services import unspent_starts
from campaign.market.models import Discount, Order, Pledge
from campaign.market.services.dues import Commitments
from campaign.market.services.shop import Shop
from campaign.players.request import Request
from campaign.plot.selectors.votes import public_open_jobs
from campaign.sessions.models import State, has_not_played
from campaign.story.models import Contact
from rules.errors import Conflict
from rules.machinations.downtime.actions import ACTIONS

MOST_LOCALS = 12
MOST_TARGETS = 40


@member_view
def port(request: Request, me: Member) -> HttpResponse:
    """Show the port. `?for=` names who is choosing, and `?all=` an action whose menu is whole."""
    return _page(request, me, request.GET.get("for", ""))


@member_view
def choose(request: Request, me: Member, pk: int) -> HttpResponse:
    """Save a character's choice, or show the port again with what is wrong."""
    character = get_object_or_404(me.campaign.characters.kept(), pk=pk)
    character.require_control(me)
    if request.method != "POST":
        return redirect(_address_for(character))
    session = downtime.require_free_to_choose(character, me)
    if request.POST.get("session", str(session.pk)) != str(session.pk):
        raise Conflict("That was chosen for a shore leave that has closed. Choose again.")
    if not (action := ACTIONS.get(request.POST.get("action", ""))):
        raise Http404
    option = Port(me.campaign, session).option(character, action)
    form = ChoiceForm(option, character, data=request.POST)
    if form.is_valid():
        with showing_refusals(form):
            sent = form.cleaned_data
            chosen = downtime.choose(character=character, action=action.key, by=me, **sent)
            said = f"{character} has a plan. {chosen.plan}."
            return success_redirect(request, said, _address_for(character))
    return _page(request, me, str(pk), form)


@require_POST
@member_view
def withdraw(request: Request, me: Member, pk: int) -> HttpResponse:
    character = get_object_or_404(me.campaign.characters.kept(), pk=pk)
    downtime.withdraw(character=character, by=me)
    return success_redirect(request, f"{character} has no plans.", _address_for(character))


@require_POST
@gm_view
def accept(request: Request, me: Member, pk: int) -> HttpResponse:
    """Accept a result, with its story as the GM has left it."""
    result = get_object_or_404(me.campaign.downtimes, pk=pk)
    said = downtime.accept(downtime=result, by=me, **cleaned_or_refuse(StoryForm(request.POST)))
    return success_redirect(request, said, "inbox", me.campaign_id)


def _address_for(character: Character) -> str:
    return reverse("machinations:port", args=[character.campaign_id], query={"for": character.pk})


def _page(
    request: Request, me: Member, wanted: str, refused: ChoiceForm | None = None
) -> HttpResponse:
    """Draw the port, with any form that was refused."""
    campaign = me.campaign
    session = latest_leave(campaign)
    here = Port(campaign, session) if session else None
    world = here.world if here else location(campaign)
    shop = Shop(campaign)
    jobs = public_open_jobs(campaign)
    context: dict[str, Any] = {
        "world": world,
        "session": session,
        "market": shop.market,
        "public_open_jobs": jobs,
        "discounts": _discounts_of(campaign, me) if shop.has_discounts else [],
    }
    if here:
        here.crew = living(_crew(campaign))
        here.jobs = jobs
        is_open = here.session.state == State.SHORE_LEAVE and campaign.has_downtime
        told = [each for each, chosen in here.choices.items() if chosen.grade]
        shown = dict.fromkeys([*here.crew, *told] if is_open else told)
        context |= {"is_open": is_open, "doings": [(c, here.choices.get(c)) for c in shown]}
        if is_open and (character := _chooser(here, me, wanted)):
            known = _everyone(me)  # The menus need them all, so the locals are among them.
            here.contacts = [each for each in known if each.is_public]
            at_hand = [each for each in known if each.world_id == (world and world.pk)]
            context["locals"] = at_hand[:MOST_LOCALS]
            context |= _choosing(here, character, refused, request.GET.get("all", ""))
    if "locals" not in context:
        context["locals"] = _locals(me, world)
    return render(request, "games/machinations/port/port.html", context)


@prepared
def _locals(me: Member, world: World | None) -> QuerySet[Contact]:
    return me.campaign.contacts.seen_by(me).filter(world=world).by_name()[:MOST_LOCALS]


@prepared
def _everyone(me: Member) -> QuerySet[Contact]:
    """Return the people and factions that a member knows of, with just enough to list them."""
    of_note = "note__title", "note__kind", "note__secret", "note__deleted_at", "note__portrait"
    own = "campaign", "world", "role", "standing", "face_seed", "note__campaign"
    return me.campaign.contacts.seen_by(me).by_name().only(*own, *of_note)


@prepared
def _crew(campaign: Campaign) -> QuerySet[Any]:
    """Return the active characters, with who `is_new` and who `has_promised` any money."""
    orders = Order.objects.filter(owner=OuterRef("pk"))
    pledges = Pledge.objects.filter(payer=OuterRef("pk"))
    crew = campaign.characters.active().defer("rolls")
    return crew.annotate(
        is_new=has_not_played(OuterRef("pk")), has_promised=Exists(orders) | Exists(pledges)
    )


def _discounts_of(campaign: Campaign, me: Member) -> QuerySet[Discount]:
    unused = campaign.discounts.unused().select_related("character")
    return unused.filter(character__in=me.characters.active())


def _chooser(here: Port, me: Member, wanted: str) -> Character | None:
    """Return the character who was asked for, or else the visitor's first with no plans."""
    free = [c for c in here.crew if not (c in here.choices and here.choices[c].grade)]
    asked = [each for each in free if str(each.pk) == wanted and each.is_controlled_by(me)]
    own = sorted((each for each in free if each.player_id == me.pk), key=here.choices.__contains__)
    return next(iter(asked + own), None)


def _choosing(
    here: Port, character: Character, refused: ChoiceForm | None, in_full: str
) -> dict[str, Any]:
    """Return a form for each action, with those that cannot be chosen last.

    `in_full` is the key of an action whose menu is not to be shortened.
    """
    prefetch([character, *here.helpers_of(character)], *SHEET_RELATIONS)
    chosen = here.choices.get(character)
    forms = []
    current = None
    for option in sorted(here.options(character), key=lambda each: bool(each.why_not)):
        initial = {}
        if chosen and chosen.action == option.action:
            current = option
            initial = {"target": chosen.target.pk if chosen.target else "", "words": chosen.words}
        if refused and refused.option.action == option.action:
            forms.append(refused)
        elif option.action.key == in_full:
            forms.append(ChoiceForm(option, character, initial=initial))
        else:
            forms.append(
                ChoiceForm(_shortened(here, option, character), character, initial=initial)
            )
    return {
        "chooser": character,
        "chosen": chosen,
        "current": current,
        "is_stranded": chosen and not here.has_target(chosen),
        "helpers": here.helpers_of(character),
        "forms": forms,
        "refused": refused,
        "in_full": in_full,
        "at_stake": _at_stake(character),
    }


def _shortened(here: Port, option: Option, character: Character) -> Option:
    """Keep the likeliest of many targets: the one chosen, then the locals, then the newest."""
    if len(option.targets) <= MOST_TARGETS:
        return option
    chosen = here.choices.get(character)

    def likelihood(target: Target) -> tuple[bool, bool, int]:
        is_local = bool(here.world and here.world.pk == getattr(target, "world_id", None))
        return bool(chosen and chosen.target == target), is_local, target.pk

    kept = set(nlargest(MOST_TARGETS, option.targets, key=likelihood))
    targets = [each for each in option.targets if each in kept]
    return replace(option, targets=targets, left_out=len(option.targets) - len(kept))


def _at_stake(character: Any) -> int:
    """Return what one of `_crew` would lose if shore leave closed now, after their debts."""
    purse = character.purse
    claimed = (
        Commitments(character.campaign, character).first_claims if character.has_promised else 0
    )
    spared = unspent_starts([purse])[purse] if character.is_new else 0
    return max(0, int(purse.balance) - max(claimed, spared))  # Spared money is spent first.
