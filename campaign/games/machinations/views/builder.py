"""The builder's pages."""

from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaign.characters.forms import ReasonForm
from campaign.characters.models import Character
from campaign.characters.selectors import differences
from campaign.characters.views import get_controlled_character
from campaign.core.forms import refusals
from campaign.core.pages import bound, done
from campaign.crews.access import gm_view, member_view
from campaign.crews.idempotency import keeping_writes
from campaign.crews.models import Member
from campaign.games.machinations.builder_steps import STEPS
from campaign.games.machinations.builder_steps.base import Step
from campaign.games.machinations.builder_steps.identity import PaperForm, Who
from campaign.games.machinations.models import Draft
from campaign.games.machinations.services import drafts
from campaign.games.machinations.services.drafts import Bench, draft_for
from campaign.players.request import Request
from rules.errors import Conflict, Fault, Invalid


@never_cache  # The back button must show the draft as it is now.
@member_view
def builder(request: Request, me: Member, pk: int | None = None, step: str = "") -> HttpResponse:
    """One step. A POST keeps it in the draft; through htmx, that is all it does."""
    character = get_controlled_character(me, pk) if pk is not None else None
    if character:
        character.require_active()
    if step and step not in STEPS:
        raise Http404
    bench = Bench(draft_for(me, character))
    steps = _steps(bench)
    if step not in steps:
        start = bench.draft.url(_starting_point(bench, steps))
        return HttpResponseClientRedirect(start) if request.htmx else redirect(start)

    refused: list[Fault] = []
    unsaved: list[Draft] = []

    def edit(draft: Draft) -> None:
        unsaved.append(draft)
        _apply(request.POST, step, draft)

    if request.method == "POST":
        try:
            bench = drafts.change(character=character, by=me, edit=edit)
            steps = _steps(bench)
            unsaved = []
            # Only the button that finishes carries a one-use key.
            if "once" in request.POST:
                return _finish(request, bench.draft, me)
            if request.POST.get("do") == "save-race":
                messages.success(request, "The race is saved for the whole campaign to use.")
            if not request.htmx:
                return redirect(
                    bench.draft.url(_destination(request.POST.get("go", ""), step, steps))
                )
        except Invalid as error:
            refused = error.faults
        except Conflict as error:
            refused = [Fault("", str(error))]

    started = bool(bench.draft.build)
    faults = [fault for fault in bench.proposal.faults if fault not in refused] if started else []
    waiting = _open_choices(bench, steps) if started else []
    context = {
        "bench": bench,
        "draft": bench.draft,
        "character": character,
        "sheet": started and bench.sheet,
        "steps": list(steps.values()),
        "step": STEPS[step](bench, unsaved[0].build if unsaved else None),
        "typed": request.POST,
        "refused": [fault.message for fault in refused],
        "faults": [(fault.message, _step_for(fault, steps)) for fault in faults],
        "open_choices": waiting,
        "is_last": _is_last(step, character, {where for _, where in waiting}),
        "changes": character and differences(character.sheet, bench.sheet),
        "gains": character and _gains(character),
        "paper": bound(request, PaperForm, initial=bench.draft.paper),
    }
    page = "games/machinations/builder.html"
    return keeping_writes(render(request, f"{page}#live" if request.htmx else page, context))


def _apply(sent: QueryDict, step: str, draft: Draft) -> None:
    character = draft.character
    if character and (based_on := sent.get("based_on", "")[:9]).isdecimal():
        draft.based_on = int(based_on)
    STEPS[step](Bench(draft)).read(sent, draft)
    # A page has a key of its own, and knows the key of the page that had saved last when it opened.
    page = slugify(sent.get("page", ""))[:64]
    if page and draft.page not in (page, sent.get("after")):
        raise Conflict("This was changed in another tab, so nothing here is saved. Reload to see.")
    draft.step = step
    draft.page = page
    if character and "rebase" in sent:
        drafts.rebase(draft, character)


def _steps(bench: Bench) -> dict[str, Step]:
    if not bench.draft.build:
        return {Who.key: Who(bench)}
    return {key: step for key, kind in STEPS.items() if (step := kind(bench)).applies}


def _step_for(fault: Fault, steps: dict[str, Step]) -> str:
    return next((key for key, step in steps.items() if fault.field in step.fields), "")


def _open_choices(bench: Bench, steps: dict[str, Step]) -> list[tuple[str, str]]:
    """What each says, and its step."""
    return [(choice.message, _step_for(choice, steps)) for choice in bench.sheet.open_choices]


def _starting_point(bench: Bench, steps: dict[str, Step]) -> str:
    """A draft opens where it was left, and an existing character at its first open choice."""
    if bench.draft.step in steps and not bench.draft.character:
        return bench.draft.step
    choices = _open_choices(bench, steps) if bench.draft.character else []
    waiting = {where for _, where in choices}
    return next((key for key in steps if key in waiting), next(iter(steps)))


def _is_last(step: str, character: Character | None, waiting: set[str]) -> bool:
    """A level-up can be saved from the last step that has anything to choose."""
    later = list(STEPS)[list(STEPS).index(step) + 1 :]
    return not later or bool(character and character.has_played and waiting.isdisjoint(later))


def _destination(go: str, here: str, steps: dict[str, Step]) -> str:
    """Which steps apply can change with what was just saved, so "next" is worked out last."""
    order = list(STEPS)
    later = [key for key in order[order.index(here) + 1 :] if key in steps]
    earlier = [key for key in order[: order.index(here)] if key in steps]
    ways = {key: key for key in steps} | {"next": [*later, here][0], "back": [here, *earlier][-1]}
    return ways.get(go, here)


def _gains(character: Character) -> list[tuple[str, str, str]]:
    """What came by itself with the levels gained since the build was last worked on."""
    chosen = character.revisions.exclude(by=None).first()
    return differences(chosen.sheet, character.current.sheet) if chosen else []


def _finish(request: Request, draft: Draft, me: Member) -> HttpResponse:
    is_new = not draft.character
    if not (character := drafts.finish(draft=draft, by=me)):
        return done(request, f"{draft} is waiting for the GM to accept.", me.campaign)
    return done(request, f"{character} has joined the crew." if is_new else "Saved.", character)


@require_POST
@member_view
def start_over(request: Request, me: Member, pk: int | None = None) -> HttpResponse:
    character = get_controlled_character(me, pk) if pk is not None else None
    drafts.discard(character=character, by=me)
    return redirect(character or Draft(member=me).url())


@require_POST
@member_view
def roll_character(request: Request, me: Member) -> HttpResponse:
    character = drafts.roll_character(by=me)
    said = f"Meet {character}. Change anything you like until their first session."
    return done(request, said, character)


@gm_view
def review(request: Request, me: Member, pk: int) -> HttpResponse:
    """A character from paper, for the GM to accept or send back."""
    waiting = Draft.objects.filter(member__in=me.campaign.members.present(), submitted=True)
    draft = get_object_or_404(waiting, pk=pk)
    if "accept" in request.POST:
        if request.POST.get("seen") != draft.fingerprint:
            raise Conflict(f"{draft.member} changed {draft} after you opened this. Look again.")
        return _finish(request, draft, me)
    form = bound(request, ReasonForm)
    if form.is_valid():
        with refusals(form):
            drafts.send_back(draft=draft, by=me, **form.cleaned_data)
            return done(request, f"{draft} has gone back to {draft.member}.", me.campaign)
    context = {"draft": draft, "bench": (bench := Bench(draft)), "sheet": bench.sheet, "form": form}
    return render(request, "games/machinations/review.html", context)
