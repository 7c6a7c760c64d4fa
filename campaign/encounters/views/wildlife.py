from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.core.forms import changes, editing, valid
from campaign.core.pages import bound, done, form_view
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.encounters import forms
from campaign.encounters.models import AnimalTable, Theme
from campaign.encounters.services import wildlife
from campaign.encounters.views.encounters import finding_in
from campaign.players.request import Request


@require_POST
@gm_view
def animal(request: Request, me: Member) -> HttpResponse:
    asked = valid(forms.AnimalForm(me.campaign, request.POST))
    return redirect(wildlife.find_animal(by=me, **asked))


@require_POST
@gm_view
def explore(request: Request, me: Member) -> HttpResponse:
    place = valid(forms.PlaceForm(me.campaign, request.POST))
    return redirect(wildlife.explore(seed=request.POST.get("once"), by=me, **place))


@gm_view
def theme(request: Request, me: Member, pk: int) -> HttpResponse:
    world = get_object_or_404(me.campaign.worlds, pk=pk)
    form = bound(
        request, forms.ThemeForm, initial={"text": Theme.objects.filter(world=world).first()}
    )
    lead = "What all of its creatures have in common. It changes none of their figures."
    save = partial(wildlife.set_theme, world=world, by=me)
    return form_view(request, form, save, f"Life on {world}", "Save", world, lead)


@require_POST
@gm_view
def new_table(request: Request, me: Member) -> HttpResponse:
    return redirect(wildlife.table_for(by=me, **valid(forms.TableForm(me.campaign, request.POST))))


@gm_view
def show(request: Request, me: Member, pk: int) -> HttpResponse:
    table = _table(me, pk)
    context = {
        "table": table,
        "form": forms.DayForm(initial={"encounter_on": wildlife.habitat(table.world).encounter_on}),
        "can_fight": wildlife.can_fight(me),
    }
    return render(request, "encounters/table.html", context)


@require_POST
@gm_view
def day(request: Request, me: Member, pk: int) -> HttpResponse:
    table = _table(me, pk)
    return redirect(wildlife.spend_day(table=table, by=me, **valid(forms.DayForm(request.POST))))


@require_POST
@gm_view
def delete(request: Request, me: Member, pk: int) -> HttpResponse:
    return done(request, wildlife.delete(table=_table(me, pk), by=me), "encounters", me.campaign_id)


@gm_view
def describe(request: Request, me: Member, pk: int, total: int) -> HttpResponse:
    row = finding_in((table := _table(me, pk)).rows, total)
    form = editing(bound(request, forms.RowForm, initial=dict(row)))

    def save(**_: str) -> str:
        return wildlife.describe(table=table, total=total, by=me, **changes(form))

    lead = row.animal.stat_block[0] if row.animal else "An event."
    title = f"{table.place}: row {total}"
    return form_view(request, form, save, title, "Save", _row_url(table, total), lead)


@require_POST
@gm_view
def reroll(request: Request, me: Member, pk: int, total: int) -> HttpResponse:
    wildlife.reroll(table=(table := _table(me, pk, total)), total=total, by=me)
    return redirect(_row_url(table, total))


@require_POST
@gm_view
def meet(request: Request, me: Member, pk: int, total: int) -> HttpResponse:
    return redirect(wildlife.meet(table=_table(me, pk, total), total=total, by=me))


@require_POST
@gm_view
def fight(request: Request, me: Member, pk: int, total: int) -> HttpResponse:
    joined, said = wildlife.fight(found=finding_in(_table(me, pk).rows, total), by=me)
    return done(request, said, joined.tracker_url)


def _table(me: Member, pk: int, with_row: int | None = None) -> AnimalTable:
    table = get_object_or_404(me.campaign.animal_tables, pk=pk)
    if with_row is not None:
        finding_in(table.rows, with_row)
    return table


def _row_url(table: AnimalTable, total: int) -> str:
    return f"{table.get_absolute_url()}#row-{total}"
