"""The page that makes and revokes a person's API tokens."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.core.forms import showing_refusals
from campaign.core.pages import bind_form, success_redirect
from campaign.players.forms import TokenForm
from campaign.players.request import Request
from campaign.players.services import tokens


def api_tokens(request: Request) -> HttpResponse:
    """List the person's tokens, and make a new one, whose key is shown only this once."""
    form = bind_form(request, TokenForm)
    key = None
    if form.is_valid():
        with showing_refusals(form):
            key = tokens.issue(player=request.user, **form.cleaned_data)
            form = TokenForm()
    return render(request, "players/tokens.html", {"form": form, "key": key})


@require_POST
def revoke_token(request: Request, pk: int) -> HttpResponse:
    get_object_or_404(request.user.tokens, pk=pk).delete()
    return success_redirect(request, "That token no longer works.", "tokens")
