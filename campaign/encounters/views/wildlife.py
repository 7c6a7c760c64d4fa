"""The pages for a world's animals and their tables."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.core.forms import changed_values, cleaned_or_refuse, track_changes
from campaign.core.pages import bind_form, form_view, success_redirect
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.encounters.forms import throwing
from campaign.encounters.forms.editing import RowForm, ThemeForm
from campaign.encounters.models import AnimalTable, Theme
from campaign.encounters.services import wildlife
from campaign.encounters.views.encounters import bring_into_fight, finding_in
from campaign.players.request import Request


@require_POST
@gm_view
def animal(request: Request, me: Member) -> HttpResponse:
    """Throw one animal."""
    asked = cleaned_or_refuse(throwing.AnimalForm(me.campaign, request.POST))
    return redirect(wildlife.find_animal(by=me, **asked))


@require_POST
@gm_view
def explore(request: Request, me: Member) -> HttpResponse:
    """Throw a day in a terrain."""
    place = cleaned_or_refuse(throwing.PlaceForm(me.campaign, request.POST))
    return redirect(wildlife.explore(seed=request.POST.get("once"), by=me, **place))


@gm_view
def theme(request: Request, me: Member, pk: int) -> HttpResponse:
    """Edit what all the life on a world has in common."""
    world = get_object_or_404(me.campaign.worlds, pk=pk)
    form = bind_form(
        request, ThemeForm, initial={"text": Theme.objects.filter(world=world).first()}
    )
    lead = "What all of its creatures have in common. It changes none of their figures."

    def save(text: str) -> str:
        wildlife.set_theme(world=world, text=text, by=me)
        return f"The theme of {world} is saved."

    return form_view(request, form, save, f"Life on {world}", "Save", world, lead)


@require_POST
@gm_view
def new_table(request: Request, me: Member) -> HttpResponse:
    """Go to the animal table for a place, making it if there is none."""
    return redirect(
        wildlife.table_for(
            by=me, **cleaned_or_refuse(throwing.TableForm(me.campaign, request.POST))
        )
    )


@gm_view
def show(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show an animal table."""
    table = _table(me, pk)
    context = {
        "table": table,
        "form": throwing.DayForm(
            initial={"encounter_on": wildlife.habitat(table.world).encounter_on}
        ),
        "can_fight": wildlife.can_fight(me),
    }
    return render(request, "encounters/table.html", context)


@require_POST
@gm_view
def day(request: Request, me: Member, pk: int) -> HttpResponse:
    """Throw a day's encounter checks on an animal table."""
    table = _table(me, pk)
    return redirect(
        wildlife.spend_day(table=table, by=me, **cleaned_or_refuse(throwing.DayForm(request.POST)))
    )


@require_POST
@gm_view
def delete(request: Request, me: Member, pk: int) -> HttpResponse:
    table = _table(me, pk)
    wildlife.delete(table=table, by=me)
    return success_redirect(request, f"Deleted: {table}.", "encounters", me.campaign_id)


@gm_view
def describe(request: Request, me: Member, pk: int, total: int) -> HttpResponse:
    """Give a row of an animal table another name or description."""
    table = _table(me, pk)
    row = finding_in(table.rows, total)
    form = track_changes(bind_form(request, RowForm, initial=dict(row)))

    def save(**_: str) -> str:
        wildlife.describe(table=table, total=total, by=me, **changed_values(form))
        return f"Row {total} is saved."

    lead = row.animal.stat_block[0] if row.animal else "An event."
    title = f"{table.place}: row {total}"
    return form_view(request, form, save, title, "Save", _row_url(table, total), lead)


@require_POST
@gm_view
def reroll(request: Request, me: Member, pk: int, total: int) -> HttpResponse:
    """Throw one row of an animal table again."""
    table = _table(me, pk, total)
    wildlife.reroll(table=table, total=total, by=me)
    return redirect(_row_url(table, total))


@require_POST
@gm_view
def meet(request: Request, me: Member, pk: int, total: int) -> HttpResponse:
    """Make an encounter of one row of an animal table."""
    return redirect(wildlife.meet(table=_table(me, pk, total), total=total, by=me))


@require_POST
@gm_view
def fight(request: Request, me: Member, pk: int, total: int) -> HttpResponse:
    """Bring the animal in one row of a table into a fight."""
    return bring_into_fight(request, me, finding_in(_table(me, pk).rows, total))


def _table(me: Member, pk: int, with_row: int | None = None) -> AnimalTable:
    """Return an animal table or answer 404, as also if it lacks the row `with_row`."""
    table = get_object_or_404(me.campaign.animal_tables, pk=pk)
    if with_row is not None:
        finding_in(table.rows, with_row)
    return table


def _row_url(table: AnimalTable, total: int) -> str:
    return f"{table.get_absolute_url()}#row-{total}"
