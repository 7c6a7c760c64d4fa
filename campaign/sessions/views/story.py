"""The GM's draft of a session's story, and editing it."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.core.forms import showing_refusals
from campaign.core.pages import bind_form, success_redirect
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.sessions.forms.story import StoryForm
from campaign.sessions.selectors import story
from campaign.sessions.services import stories
from campaign.sessions.views.session import get_session


@gm_view
def edit(request: Request, me: Member, pk: int) -> HttpResponse:
    """Edit a session's story or, for htmx, only show it."""
    shown = get_session(me, pk)
    told = story.current(shown)
    if request.htmx:
        context = {"session": shown, "story": told}
        return render(request, "sessions/recap_draft.html#story", context)
    form = bind_form(request, StoryForm, initial={"story": told, "opened_with": told})
    if form.is_valid():
        text, opened_with = (form.cleaned_data[name] for name in ("story", "opened_with"))
        with showing_refusals(form):
            if text != opened_with:
                stories.edit(session=shown, text=text, opened_with=opened_with, by=me)
            return success_redirect(request, "Saved.", shown)
        form.data = request.POST.dict() | {"opened_with": shown.story}
    from_play = story.from_play(shown) if shown.story_is_edited else told
    context = {"session": shown, "form": form, "from_play": from_play}
    return render(request, "sessions/edit_recap.html", context)


@require_POST
@gm_view
def reset(request: Request, me: Member, pk: int) -> HttpResponse:
    shown = get_session(me, pk)
    stories.edit(session=shown, text=None, by=me)
    return success_redirect(request, "The app is telling the story again.", shown)
