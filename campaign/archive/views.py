from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.archive import demo
from campaign.errors import Conflict
from campaign.pages import Bounce, Request, done


@require_POST
def load_demo(request: Request) -> HttpResponse:
    try:
        campaign = demo.load(request.user)
    except Conflict as refusal:
        return Bounce(request, str(refusal))
    return done(request, "You are the GM of this demo, and you play Vesper. Go shopping.", campaign)
