"""The builder's page. Every button but Save edits the draft, and the page is drawn again."""

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.text import slugify

from campaign.characters.models import Character, Draft
from campaign.characters.selectors import xp_earned
from campaign.characters.services.drafts import discard_draft, edit_draft
from campaign.characters.views import get_controlled_character
from campaign.core.forms import cleaned_or_refuse, max_length_of, showing_refusals
from campaign.core.pages import success_redirect
from campaign.crews.access import member_view
from campaign.crews.idempotency import keeping_writes
from campaign.crews.models import Member
from campaign.games.nameless.forms.builder import BasicsForm, PickForm
from campaign.games.nameless.selectors.builder import BASICS, CharacterBuilder
from campaign.games.nameless.services import drafts
from campaign.games.nameless.views.karma import SENT_TO_THE_GM
from campaign.players.request import Request
from rules.errors import Conflict, Invalid
from rules.nameless.ratings import PERSON
from rules.nameless.sheet import NOT_ON_OFFER
from rules.parsing import folded

CHANGED = "That has changed in another tab, so nothing was done. Here it is as it stands."


@member_view
def build_character(
    request: Request, me: Member, pk: int | None = None, creating: bool | None = None
) -> HttpResponse:
    """Make a new character, edit one's creation, or spend its Development Points."""
    character = None if pk is None else get_controlled_character(me, pk)
    is_advance = not _edits_creation(character, creating)
    sent = request.POST
    if "start-over" in sent:
        discard_draft(character=character, is_advance=is_advance, by=me)
        return redirect(request.path)

    basics = BasicsForm(data=sent) if "state" in sent and not is_advance else None
    refused = []
    opened = None
    saved = None
    if request.method != "POST":
        builder = CharacterBuilder(Draft.objects.saved_or_new(me, character, is_advance=is_advance))
    else:
        with edit_draft(character=character, is_advance=is_advance, by=me) as draft:
            builder = CharacterBuilder(draft)
            try:
                if basics:
                    _keep_basics(builder, basics)
                _require_up_to_date(builder, sent)
                if "once" in sent:  # Only Save carries a one-use key.
                    saved = drafts.save_character(builder)
                else:
                    opened = _press(builder, sent)
            except (Invalid, Conflict) as why:  # What was done before it stays in the draft.
                refused = [str(why)]
    if saved:
        discard_draft(character=character, is_advance=is_advance, by=me)
        return success_redirect(request, _saved_message(builder, saved), saved.character)

    if "sample" in sent or not basics:
        choices = builder.draft.build
        basics = BasicsForm(
            initial={"name": builder.draft.name} | choices | choices.get("qualities", {})
        )
    context = {
        "builder": builder,
        "sheet": builder.sheet,
        "character": character,
        "refused": refused,
        "basics": basics,
        "opened": opened,
        "is_basics": builder.tab == BASICS,
    }
    return keeping_writes(render(request, "games/nameless/builder.html", context))


def _edits_creation(character: Character | None, asked: bool | None) -> bool:
    """Return whether the page edits the creation or an advance. The route may have `asked`."""
    if not (character and (character.has_played or xp_earned(character))):
        return True  # Until then, DP go further as part of its creation.
    if asked is not None:
        return asked
    return not character.has_played or bool(character.sheet.open_choices)


def _keep_basics(builder: CharacterBuilder, basics: BasicsForm) -> None:
    """Put the name, Qualities, state and Hobby that were typed into the draft."""
    typed = cleaned_or_refuse(basics)
    qualities = {key: typed[key] for key in PERSON}
    drafts.change_choices(builder, qualities=qualities, state=typed["state"], hobby=typed["hobby"])
    builder.draft.name = typed["name"]


def _saved_message(builder: CharacterBuilder, saved: drafts.SavedDraft) -> str:
    """Return what to tell the member after a successful Save."""
    if not builder.character:
        return f"{saved.character} has joined the crew."
    if saved.waits_for_gm:
        return SENT_TO_THE_GM
    return f"{saved.advance.reason}." if saved.advance else "Saved."


def _require_up_to_date(builder: CharacterBuilder, sent: QueryDict) -> None:
    """Refuse a press that would act on picks, or on a subject, that its page did not show."""
    has_other_picks = sent.get("shown-picks", builder.fingerprint) != builder.fingerprint
    if has_other_picks and sent.keys() & {"once", "drop", "repay", "sample"}:
        raise Conflict(CHANGED)
    has_other_subject = sent.get("shown-subject", builder.subject.name) != builder.subject.name
    if has_other_subject and sent.keys() & {"add", "confirm", "repay"}:
        raise Conflict(CHANGED)


def _press(builder: CharacterBuilder, sent: QueryDict) -> PickForm | None:
    """Do what the pressed button says, and return the form of any entry that is left open."""
    if "tab" in sent:
        builder.draft.step = slugify(str(sent["tab"]))[: max_length_of(Draft, "step")]
    elif "on" in sent:
        chosen = builder.subjects.get(folded(str(sent["on"])))
        builder.draft.subject = chosen.name if chosen else ""
    elif "add" in sent:
        drafts.add_pick(builder, {"key": sent["add"]})
    elif "drop" in sent:
        drafts.remove_pick(builder, _index(sent["drop"], len(builder.picks)))
    elif "repay" in sent:
        _, pick = builder.debts[_index(sent["repay"], len(builder.debts))]
        drafts.add_pick(builder, pick)
    elif "sample" in sent:
        if not (sample := builder.samples.get(str(sent["sample"]))):
            raise Invalid(CHANGED)
        drafts.change_choices(builder, **sample.build)
        builder.draft.name = sample.name
    elif sent.get("open", sent.get("confirm")) in builder.content.unlisted:
        raise Invalid(NOT_ON_OFFER)
    elif entry := builder.content.picks.get(sent.get("open", "")):
        return PickForm(entry, builder)
    elif entry := builder.content.picks.get(sent.get("confirm", "")):
        form = PickForm(entry, builder, data=sent)
        if form.is_valid():
            with showing_refusals(form):
                drafts.add_pick(builder, {"key": entry.key, **form.cleaned_data})
                return None
        return form
    return None


def _index(typed: object, length: int) -> int:
    """Return the place in a list that a button sent, or refuse one that is no longer there."""
    if typed not in [str(at) for at in range(length)]:
        raise Invalid(CHANGED)
    return int(str(typed))
