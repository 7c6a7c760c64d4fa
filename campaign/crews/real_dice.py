"""Typing in real dice, for any action that rolls with `Member.roll`.

The action is run with the faces typed so far. When it wants another, its transaction is rolled
back, and the page that asks for that die sends the whole request again.
"""

import re
from secrets import token_urlsafe

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.core.pages import previous_page
from campaign.crews.models import Member
from rules.dice import DieWanted, RealDice
from rules.dice_expressions import FATE_DIE

MOST_FACES = 1000
OWN_FIELDS = (
    *("faces", "face", "signs", "roll-the-rest", "came-from"),
    *("csrfmiddlewaretoken", "once", "revisited"),
)
FACES = re.compile(r"[\s,;+]*([0-9]{1,4}([\s,;+]+|$))*")
SIGNS = {"-": 1, "−": 1, "–": 1, "0": 2, "+": 3}


def use_typed_faces(request: HttpRequest, me: Member) -> None:
    """Make `me.roll` give the faces typed into this request, if the member rolls real dice."""
    if request.method == "POST" and me.real_dice:
        faces = [*_faces(request, "faces"), *_faces(request, "face"), *_signs(request)]
        me.roll = RealDice(faces, me.roll if "roll-the-rest" in request.POST else None)


def ask_for_die(request: HttpRequest, wanted: DieWanted) -> HttpResponse:
    """Render the page that asks for one more die, and then sends the whole request again."""
    sent = [(name, each) for name, values in request.POST.lists() for each in values]
    typed = request.POST.get("face", "") + request.POST.get("signs", "")
    # All the pages of one roll share a one-use key, so that its faces serve only one action.
    key = request.POST.get("once") if "faces" in request.POST else token_urlsafe(12)
    context = {
        "once": key,
        "wanted": wanted,
        "sent": [(name, each) for name, each in sent if name not in OWN_FIELDS],
        "back": previous_page(request),
        "is_fate": wanted.purpose == FATE_DIE,
        "is_unreadable": bool(typed.strip() and not (_faces(request, "face") or _signs(request))),
    }
    response = render(request, "crews/real_dice.html", context)
    response["HX-Retarget"] = response["HX-Reselect"] = "main"
    response["HX-Reswap"] = "outerHTML show:top"
    return response


def _faces(request: HttpRequest, field: str) -> list[int]:
    """Return the numbers typed in a field, or none if it holds anything else."""
    typed = request.POST.get(field, "")
    is_sound = len(typed) <= 5 * MOST_FACES and FACES.fullmatch(typed)
    return [int(face) for face in re.findall("[0-9]+", typed)] if is_sound else []


def _signs(request: HttpRequest) -> list[int]:
    """Return the faces of the Fate dice that were typed as signs, such as `++0-` or `+1, -1`."""
    typed = re.sub(r"[\s,;]|(?<=[-−–+])1", "", request.POST.get("signs", "")[:MOST_FACES])
    return [SIGNS[sign] for sign in typed] if {*typed} <= SIGNS.keys() else []
