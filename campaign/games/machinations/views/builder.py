"""The builder's pages."""

from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaign.characters.forms import ReasonForm
from campaign.characters.models import Character, Draft
from campaign.characters.selectors import differences
from campaign.characters.services.drafts import discard_draft
from campaign.characters.views import get_controlled_character
from campaign.core.forms import max_length_of, showing_refusals
from campaign.core.pages import bind_form, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.idempotency import keeping_writes
from campaign.crews.models import Member
from campaign.games.machinations.forms.builder import PaperForm
from campaign.games.machinations.selectors.builder import CharacterBuilder, builder_url, draft_for
from campaign.games.machinations.services import drafts
from campaign.games.machinations.views.builder_steps import STEPS
from campaign.games.machinations.views.builder_steps.base import Step
from campaign.games.machinations.views.builder_steps.identity import Who
from campaign.players.request import Request
from rules.errors import Conflict, Fault, Invalid


@never_cache  # The back button must show the draft as it is now.
@member_view
def build_character(
    request: Request, me: Member, pk: int | None = None, step: str = ""
) -> HttpResponse:
    """Show one step of the builder. A POST keeps it in the draft, and may also finish."""
    character = get_controlled_character(me, pk) if pk is not None else None
    if character:
        character.require_active()
    if step and step not in STEPS:
        raise Http404
    builder = CharacterBuilder(draft_for(me, character))
    steps = _steps_that_apply(builder)
    if step not in steps:
        start = builder_url(builder.draft, _starting_point(builder, steps))
        return HttpResponseClientRedirect(start) if request.htmx else redirect(start)

    refused: list[Fault] = []
    unsaved: list[Draft] = []

    def edit(draft: Draft) -> None:
        unsaved.append(draft)
        _read_step(request.POST, step, draft)

    if request.method == "POST":
        try:
            builder = drafts.change(character=character, by=me, edit=edit)
            steps = _steps_that_apply(builder)
            unsaved = []
            # Only the button that finishes carries a one-use key.
            if "once" in request.POST:
                return _finish(request, builder.draft, me)
            if request.POST.get("do") == "save-race":
                messages.success(request, "The race is saved for the whole campaign to use.")
            if not request.htmx:
                destination = _destination(request.POST.get("go", ""), step, steps)
                return redirect(builder_url(builder.draft, destination))
        except Invalid as error:
            refused = error.faults
        except Conflict as error:
            refused = [Fault("", str(error))]

    started = bool(builder.draft.build)
    faults = builder.proposal.faults if started else []
    waiting = _open_choices(builder, steps) if started else []
    context = {
        "builder": builder,
        "draft": builder.draft,
        "character": character,
        "sheet": builder.sheet if started else None,
        "steps": list(steps.values()),
        "step": STEPS[step](builder, unsaved[0].build if unsaved else None),
        "typed": request.POST,
        "refused": [fault.message for fault in refused],
        "faults": [(fault.message, _step_for(fault, steps)) for fault in faults],
        "open_choices": waiting,
        "is_last": _is_last(step, character, {where for _, where in waiting}),
        "changes": differences(character.sheet, builder.sheet) if character else None,
        "gains": _gains(character) if character else None,
        "paper": bind_form(request, PaperForm, initial=builder.draft.paper),
    }
    page = "games/machinations/builder.html"
    return keeping_writes(render(request, f"{page}#live" if request.htmx else page, context))


def _read_step(sent: QueryDict, step: str, draft: Draft) -> None:
    """Read a step's page into the draft, unless another tab has saved since it opened."""
    character = draft.character
    based_on = sent.get("based_on", "")[:9]
    if character and based_on.isdecimal():
        draft.based_on = int(based_on)
    STEPS[step](CharacterBuilder(draft)).read(sent, draft)
    # A page has a key of its own, and knows the key of the page that had saved last when it opened.
    page = slugify(sent.get("page", ""))[: max_length_of(Draft, "page")]
    if page and draft.page not in (page, sent.get("after")):
        raise Conflict("This was changed in another tab, so nothing here is saved. Reload to see.")
    draft.step = step
    draft.page = page
    if character and "rebase" in sent:
        drafts.rebase(draft, character)


def _steps_that_apply(builder: CharacterBuilder) -> dict[str, Step]:
    """Return the steps that this draft has, by key. Without a class, only the first."""
    if not builder.draft.build:
        return {Who.key: Who(builder)}
    steps = {key: kind(builder) for key, kind in STEPS.items()}
    return {key: step for key, step in steps.items() if step.applies}


def _step_for(fault: Fault, steps: dict[str, Step]) -> str:
    """Return the key of the step on which a fault can be put right, or ""."""
    return next((key for key, step in steps.items() if fault.field in step.fields), "")


def _open_choices(builder: CharacterBuilder, steps: dict[str, Step]) -> list[tuple[str, str]]:
    """Return each choice that is still to be made: its message, and its step."""
    return [(choice.message, _step_for(choice, steps)) for choice in builder.sheet.open_choices]


def _starting_point(builder: CharacterBuilder, steps: dict[str, Step]) -> str:
    """Return the step to open: where a new one was left, or the first open choice."""
    if builder.draft.step in steps and not builder.draft.character:
        return builder.draft.step
    choices = _open_choices(builder, steps) if builder.draft.character else []
    waiting = {where for _, where in choices}
    return next((key for key in steps if key in waiting), next(iter(steps)))


def _is_last(step: str, character: Character | None, waiting: set[str]) -> bool:
    """Return whether Save goes on this step. For a level-up, it is the last with a choice."""
    later = list(STEPS)[list(STEPS).index(step) + 1 :]
    return not later or bool(character and character.has_played and waiting.isdisjoint(later))


def _destination(go: str, here: str, steps: dict[str, Step]) -> str:
    """Return the step that a button leads to, among those that apply after this save."""
    order = list(STEPS)
    later = [key for key in order[order.index(here) + 1 :] if key in steps]
    earlier = [key for key in order[: order.index(here)] if key in steps]
    if go == "next" and later:
        return later[0]
    if go == "back" and earlier:
        return earlier[-1]
    return go if go in steps else here


def _gains(character: Character) -> list[tuple[str, str, str]]:
    """Return what came by itself with the levels gained since the build was last worked on."""
    chosen = character.revisions.exclude(by=None).first()
    return differences(chosen.sheet, character.current.sheet) if chosen else []


def _finish(request: Request, draft: Draft, me: Member) -> HttpResponse:
    """Finish a draft, and redirect to the character, or home if it waits for the GM."""
    is_new = not draft.character
    if not (character := drafts.finish(draft=draft, by=me)):
        return success_redirect(request, f"{draft} is waiting for the GM to accept.", me.campaign)
    return success_redirect(
        request, f"{character} has joined the crew." if is_new else "Saved.", character
    )


@require_POST
@member_view
def start_over(request: Request, me: Member, pk: int | None = None) -> HttpResponse:
    """Throw the member's draft away."""
    character = get_controlled_character(me, pk) if pk is not None else None
    discard_draft(character=character, by=me)
    return redirect(character or builder_url(Draft(member=me)))


@require_POST
@member_view
def roll_character(request: Request, me: Member) -> HttpResponse:
    character = drafts.roll_character(by=me)
    said = f"Meet {character}. Change anything you like until their first session."
    return success_redirect(request, said, character)


@gm_view
def review(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show a character from paper, for the GM to accept or send back."""
    waiting = Draft.objects.filter(member__in=me.campaign.members.present(), submitted=True)
    draft = get_object_or_404(waiting, pk=pk)
    if "accept" in request.POST:
        if request.POST.get("seen") != draft.fingerprint:
            raise Conflict(f"{draft.member} changed {draft} after you opened this. Look again.")
        return _finish(request, draft, me)
    form = bind_form(request, ReasonForm)
    if form.is_valid():
        with showing_refusals(form):
            drafts.send_back(draft=draft, by=me, **form.cleaned_data)
            return success_redirect(
                request, f"{draft} has gone back to {draft.member}.", me.campaign
            )
    builder = CharacterBuilder(draft)
    context = {"draft": draft, "builder": builder, "sheet": builder.sheet, "form": form}
    return render(request, "games/machinations/review.html", context)
