from importlib import import_module

from django.db import transaction
from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST

from campaign.pages import Bounce, Request, done
from rules.errors import Conflict
from rules.registry import DEFAULT, GAMES


@require_POST
def load_demo(request: Request) -> HttpResponse:
    if (key := request.POST.get("game", DEFAULT)) not in GAMES:
        raise Http404
    demo = import_module(f"campaign.archive.demos.{key}")
    try:
        with transaction.atomic():
            gm = demo.load(request.user)
            gm.notices.exclude(pk__in=[notice.pk for notice in gm.notices.all()[:2]]).delete()
            gm.notices.update(tries_left=0)  # Nobody wants mail about a demo.
    except Conflict as refusal:
        return Bounce(request, str(refusal))
    return done(request, demo.WELCOME, gm.campaign)
