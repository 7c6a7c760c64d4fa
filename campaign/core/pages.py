"""What every app's page views share."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol, TypeVar

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render, resolve_url
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import slugify

from campaign.core.forms import F, showing_refusals
from rules.catalogue import Catalogue, Entry
from rules.parsing import Json

Row = TypeVar("Row")


GetResponse = Callable[[HttpRequest], HttpResponse]


class LogEntry(Protocol):
    """A row in which a service recorded what it did."""

    @property
    def text(self) -> str: ...


def vary_on_htmx(get_response: GetResponse) -> GetResponse:
    """Stop a browser from showing a cached fragment in place of the page at the same address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


class ErrorRedirect(HttpResponseRedirect):
    """A redirect that shows an error message, by default on the page that the visitor came from."""

    def __init__(self, request: HttpRequest, why: str, to: str = "") -> None:
        messages.error(request, why)
        super().__init__(to or previous_page(request))


def has_succeeded(response: HttpResponse) -> bool:
    """Say whether a view did what its form asked, which it shows by redirecting with no error."""
    return response.status_code == 302 and not isinstance(response, ErrorRedirect)


def first_or_404(rows: list[Row]) -> Row:
    """Return the first of a prepared query's rows, or answer 404 if there is none."""
    if not rows:
        raise Http404
    return rows[0]


def previous_page(request: HttpRequest) -> str:
    """Return the address on this site that the request was sent from, or else "/"."""
    referer = request.POST.get("came-from") or request.headers.get("Referer", "")
    return referer if url_has_allowed_host_and_scheme(referer, request.get_host()) else "/"


def is_preview(request: HttpRequest) -> bool:
    """Say whether htmx is asking what a form would do. It then leaves out the one-use key."""
    is_htmx = "HX-Request" in request.headers
    return is_htmx and request.method == "POST" and "once" not in request.POST


def is_one_tap(request: HttpRequest) -> bool:
    """Say whether this is a roll straight from a sheet, with none of its form's fields."""
    return "one-tap" in request.POST


def bind_form(request: HttpRequest, form: type[F], **kwargs: Any) -> F:
    """Return an instance of the form: filled in from a POST, and otherwise empty."""
    if request.method == "POST":
        return form(data=request.POST, files=request.FILES, **kwargs)
    return form(**kwargs)


def bind_with_defaults(request: HttpRequest, form: type[F], **kwargs: Any) -> F:
    """Return the form filled in from a POST or from its defaults, to show a result at once.

    The query string can override the defaults, with any of its values that are still valid.
    A roll in one tap gets the defaults too.
    """
    if request.method == "POST" and not is_one_tap(request):
        return form(data=request.POST, **kwargs)
    fields = form(**kwargs).fields
    defaults = {name: field.initial for name, field in fields.items() if field.initial}
    stale = form(data=defaults | request.GET.dict(), **kwargs).errors
    asked = {name: value for name, value in request.GET.dict().items() if name not in stale}
    return form(data=defaults | asked, **kwargs)


def success_redirect(
    request: HttpRequest, message: str | LogEntry, to: Any, *args: Any
) -> HttpResponse:
    """Redirect, and show a success message there: a sentence, or the text of a log entry."""
    messages.success(request, message if isinstance(message, str) else message.text)
    return redirect(to, *args)


def json_download(document: Json, name: str) -> HttpResponse:
    """Return JSON as an attachment, named after this name and today's date."""
    response = JsonResponse(document, json_dumps_params={"separators": (",", ":")})
    name = f"{slugify(name) or 'export'}-{timezone.localdate()}.json"
    response["Content-Disposition"] = f'attachment; filename="{name}"'
    return response


def form_page(
    request: HttpRequest, form: BaseForm, title: str, button: str, back: Any, lead: str = ""
) -> HttpResponse:
    """Render a page that is one form and nothing else."""
    context = {"form": form, "title": title, "button": button, "lead": lead}
    return render(request, "form_page.html", context | {"back": resolve_url(back)})


def form_view(
    request: HttpRequest,
    form: BaseForm,
    act: Callable[..., str | LogEntry],
    title: str,
    button: str,
    back: Any,
    lead: str = "",
) -> HttpResponse:
    """Serve a one-form page: pass a valid form's data to `act`, and show what that returns."""
    if form.is_valid():
        with showing_refusals(form):
            return success_redirect(request, act(**form.cleaned_data), back)
    return form_page(request, form, title, button, back, lead)


def reference_context(
    request: HttpRequest, catalogues: Mapping[str, Catalogue[Entry]], key: str
) -> dict[str, Any]:
    """Return the context for a page of rules: one catalogue or, with no key, a search of all."""
    if key and key not in catalogues:
        raise Http404
    query = request.GET.get("q", "")[:100].strip()
    searched = []
    if key:
        searched = [catalogues[key]]
    elif query:
        searched = list(catalogues.values())
    return {
        "catalogues": catalogues,
        "table": key,
        "catalogue": catalogues.get(key),
        "query": query,
        "results": [
            (catalogue, entries)
            for catalogue in searched
            if (entries := [entry for entry in catalogue.by_section if entry.matches(query)])
        ],
    }


def paginate(
    request: HttpRequest, rows: QuerySet[Any, Row] | list[Row], size: int = 40
) -> Page[Row]:
    """Return the page of these rows that the query string asks for."""
    return Paginator(rows, size).get_page(request.GET.get("page"))
