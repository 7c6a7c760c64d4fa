from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.characters import forms
from campaign.characters.faces import faces_from
from campaign.characters.models import SHEET_RELATIONS, Character, Portrait, Status
from campaign.characters.selectors import differences
from campaign.characters.services import biography, changing_player, health, portraits, revisions
from campaign.core.forms import cleaned_or_refuse, showing_refusals
from campaign.core.pages import (
    bind_form,
    first_or_404,
    form_page,
    form_view,
    paginate,
    success_redirect,
)
from campaign.core.prepared import prefetch, prepared
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Campaign, Member
from campaign.players.request import Request

FACES_A_PAGE = 12


def get_character(me: Member, pk: int) -> Character:
    """Return one of the campaign's characters, or answer 404."""
    character = first_or_404(_character(me.campaign, pk))
    prefetch([character], *SHEET_RELATIONS)
    return character


@prepared
def _character(campaign: Campaign, pk: int) -> QuerySet[Character]:
    return campaign.characters.kept().filter(pk=pk).defer("rolls")  # They grow with every session.


def get_controlled_character(me: Member, pk: int) -> Character:
    """Return a character that the member plays, or any for a GM. Otherwise, refuse."""
    character = get_character(me, pk)
    character.require_control(me)
    return character


@member_view
def sheet(request: Request, me: Member, pk: int) -> HttpResponse:
    return _sheet_page(request, me, get_character(me, pk))


def _sheet_page(request: Request, me: Member, character: Character) -> HttpResponse:
    is_mine = character.is_controlled_by(me)
    context = {
        "character": character,
        "sheet": character.sheet,
        "is_mine": is_mine,
        "can_act": is_mine and character.is_active,
        "fighting": health.is_fighting(character),
        "tabs": {},  # The `tab_page` tag fills it.
    }
    return render(request, "characters/sheet.html", context)


@member_view
def print_sheet(request: Request, me: Member, pk: int) -> HttpResponse:
    character = get_character(me, pk)
    context = {"character": character, "sheet": character.sheet}
    return render(request, "characters/print.html", context)


@member_view
def my_sheet(request: Request, me: Member) -> HttpResponse:
    """Show the visitor's character or, if they have none or several, go to the home page.

    A redirect would cost a phone a round trip, so the page itself puts its address right.
    """
    own = _played_by(me)
    if len(own) == 1:
        prefetch(own, *SHEET_RELATIONS)
        return _sheet_page(request, me, own[0])
    if not own:
        messages.info(request, "You have no character yet.")
    return redirect(me.campaign)


@prepared
def _played_by(member: Member) -> QuerySet[Character]:
    return member.campaign.characters.active().filter(player=member).defer("rolls")


@gm_view
def crew_summary(request: Request, me: Member) -> HttpResponse:
    """Show the GM a printable page with every active character."""
    context = {"characters": me.campaign.characters.active().with_sheets()}
    return render(request, "characters/crew_summary.html", context)


@member_view
def memorial(request: Request, me: Member) -> HttpResponse:
    """Show the characters who have died or retired."""
    gone = me.campaign.characters.kept().exclude(status=Status.ACTIVE).order_by("-left_at")
    return render(request, "characters/memorial.html", {"characters": gone.with_sheets()})


@member_view
def history(request: Request, me: Member, pk: int) -> HttpResponse:
    """List a character's revisions, with what each changed."""
    character = get_character(me, pk)
    page = paginate(request, character.revisions.select_related("by"))
    previous = character.revisions.filter(number__in=[each.number - 1 for each in page])
    earlier = {each.number + 1: each for each in previous}
    rows = [
        (each, differences(earlier[each.number].sheet, each.sheet) if each.number > 1 else [])
        for each in page
    ]
    context = {"character": character, "page": page, "rows": rows}
    return render(request, "characters/history.html", context)


@member_view
def revision(request: Request, me: Member, pk: int, number: int) -> HttpResponse:
    """Show the sheet of an earlier revision, and let a GM roll back to it."""
    character = get_character(me, pk)
    shown = get_object_or_404(character.revisions, number=number)
    form = bind_form(request, forms.ReasonForm)
    if form.is_bound:
        me.require_gm()
    if form.is_valid():
        with showing_refusals(form):
            revisions.roll_back(revision=shown, by=me, **form.cleaned_data)
            return success_redirect(
                request, f"{character} is back to revision {number}.", character
            )
    context = {
        "character": character,
        "revision": shown,
        "sheet": shown.sheet,
        "changes": differences(character.current.sheet, shown.sheet),
        "form": form,
    }
    return render(request, "characters/revision.html", context)


@member_view
def edit_story(request: Request, me: Member, pk: int) -> HttpResponse:
    """Edit a character's biography and notes. If they changed meanwhile, show both first."""
    character = get_controlled_character(me, pk)
    saved = {"biography": character.biography, "notes": character.notes}
    form = bind_form(request, forms.StoryForm, initial=saved | _story_version(character))
    conflict = None
    withheld = ""
    if form.is_valid():
        sent = form.cleaned_data
        written_for = sent.pop("player")
        try:
            biography.write(character=character, by=me, **sent)
            return success_redirect(request, "Saved.", character)
        except biography.StaleStory as stale:
            conflict = stale
            if written_for != character.player_id:
                withheld = sent["notes"]
                sent["notes"] = character.notes
            form = forms.StoryForm(sent | _story_version(character))
    context = {"character": character, "form": form, "conflict": conflict, "withheld": withheld}
    return render(request, "characters/story.html", context)


def _story_version(character: Character) -> dict[str, int | None]:
    """Return the hidden fields by which a save from an old tab is recognised."""
    return {"version": character.story_version, "player": character.player_id}


@member_view
def rename(request: Request, me: Member, pk: int) -> HttpResponse:
    character = get_controlled_character(me, pk)

    def act(name: str) -> str:
        revisions.rename(character=character, name=name, by=me)
        return "Saved."

    form = bind_form(request, forms.NameForm, initial={"name": character.name})
    return form_view(request, form, act, f"Rename {character}", "Rename", character)


@member_view
def portrait(request: Request, me: Member, pk: int) -> HttpResponse:
    """Serve a character's picture."""
    found = get_object_or_404(Portrait, character__pk=pk, character__campaign=me.campaign)
    headers = {"Cache-Control": "private, max-age=86400"}
    return HttpResponse(bytes(found.webp), "image/webp", headers=headers)


@member_view
def edit_portrait(request: Request, me: Member, pk: int) -> HttpResponse:
    """Pick one of a page of drawn faces, upload a picture, or remove the one that was uploaded."""
    character = get_controlled_character(me, pk)
    if "remove" in request.POST:
        portraits.set_portrait(character=character, picture=None, by=me)
        return success_redirect(request, f"{character} has the drawn face again.", request.path)
    if "seed" in request.POST:
        seed = cleaned_or_refuse(forms.FaceForm(request.POST))["seed"]
        portraits.set_face(character=character, seed=seed, by=me)
        return redirect(request.get_full_path())
    form = bind_form(request, forms.PortraitForm)
    if form.is_valid():
        with showing_refusals(form):
            portraits.set_portrait(character=character, by=me, **form.cleaned_data)
            return success_redirect(request, "Looking good.", character)
    asked = forms.FaceForm(request.GET)
    first = asked.cleaned_data["seed"] if asked.is_valid() else character.face_seed
    *offered, following = faces_from(character, first, FACES_A_PAGE + 1)
    context = {"character": character, "form": form, "offered": offered, "following": following}
    return render(request, "characters/portrait.html", context)


@require_POST
@member_view
def change_pool(request: Request, me: Member, pk: int) -> HttpResponse:
    """Take points from one of a character's pools, such as hit points, or give them back."""
    character = get_controlled_character(me, pk)
    sent = cleaned_or_refuse(forms.PoolForm(request.POST))
    changes = {sent["pool"]: sent["sign"] * sent["amount"]}
    health.change_pools(character=character, changes=changes, by=me)
    return redirect(character)


@gm_view
def add_modifier(request: Request, me: Member, pk: int) -> HttpResponse:
    character = get_character(me, pk)
    form = bind_form(request, forms.ModifierForm, campaign=me.campaign)
    if form.is_valid():
        with showing_refusals(form):
            health.add_modifier(character=character, by=me, **form.cleaned_data)
            return success_redirect(request, "The modifier is on the sheet.", character)
    lead = "It counts until you remove it, and costs the character nothing."
    return form_page(request, form, f"A modifier for {character}", "Add modifier", character, lead)


@require_POST
@member_view
def remove_condition(request: Request, me: Member, pk: int, condition: int) -> HttpResponse:
    character = get_controlled_character(me, pk)
    health.remove_condition(condition=get_object_or_404(character.conditions, pk=condition), by=me)
    return redirect(character)


@gm_view
def hand_over(request: Request, me: Member, pk: int) -> HttpResponse:
    """Let a GM give a character to another player."""
    character = get_character(me, pk)
    form = bind_form(
        request, forms.HandOverForm, campaign=me.campaign, initial={"to": character.player}
    )
    if form.is_valid():
        with showing_refusals(form):
            changing_player.hand_over(character=character, by=me, **form.cleaned_data)
            return success_redirect(request, f"{character} has changed hands.", character)
    lead = "All that it has goes with it. Its private notes stay with whoever had it, and with you."
    return form_page(request, form, f"Who plays {character}?", "Change player", character, lead)


@require_POST
@member_view
def remove_member(request: Request, me: Member, pk: int) -> HttpResponse:
    member = get_object_or_404(me.campaign.members.present(), pk=pk)
    changing_player.remove_member(member=member, by=me)
    if member == me:
        return success_redirect(request, f"You have left {me.campaign}.", "home")
    return success_redirect(
        request, f"{member} is out. Their characters stay.", "members", me.campaign_id
    )
