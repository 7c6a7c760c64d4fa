"""What the service worker must learn from an answer: whose it is, and whether a form was done."""

from html.parser import HTMLParser
from typing import Any

from django.contrib.messages.storage.base import BaseStorage
from django.http import HttpRequest, HttpResponse, JsonResponse

from campaign.core.pages import GetResponse, has_succeeded

GONE = "That is gone, or you can no longer do it."
FAULT = "The site could not take it. Try sending it again."


def account_of(user: Any) -> str:
    """Return what a device calls an account: its id, and the microsecond at which it was made.

    A site that starts afresh uses the same ids again, and a stranger must not guess the name.
    """
    return f"{user.pk}.{user.date_joined.timestamp():.6f}" if user.is_authenticated else "nobody"


def name_the_account(get_response: GetResponse) -> GetResponse:
    """Middleware that says in a header who is signed in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # After a fault, the database may be in no state to say.
        if response.status_code < 500 and not request.path.startswith("/api/"):
            response["Account"] = account_of(request.user)
        return response

    return middleware


def answer_waiting_forms(get_response: GetResponse) -> GetResponse:
    """Middleware that answers a form which waited on a device with `is_done` and a `message`.

    Its `Waited-For` header names the account that filled it in, and no other may send it.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        sender = request.headers.get("Waited-For")
        if request.method != "POST" or not sender:
            return get_response(request)
        if not request.user.is_authenticated or sender != account_of(request.user):
            return JsonResponse({"detail": "That account is not signed in."}, status=401)
        said = request._messages = _UnsavedMessages(request)  # type: ignore[attr-defined]
        response = get_response(request)
        message = " ".join(map(str, said))
        if has_succeeded(response):
            return JsonResponse({"is_done": True, "message": message, "url": response["Location"]})
        usual = GONE if response.status_code in (403, 404) else FAULT
        return JsonResponse({"is_done": False, "message": message or _errors_in(response) or usual})

    return middleware


class _UnsavedMessages(BaseStorage):
    """Holds one request's messages, and leaves alone those that wait for the visitor's page."""

    def _get(self, *args: Any, **kwargs: Any) -> tuple[list[Any], bool]:
        return [], True

    def _store(self, *args: Any, **kwargs: Any) -> list[Any]:
        return []


class _ErrorReader(HTMLParser):
    """Collects the text of a page's alerts and of its fields' errors."""

    def __init__(self) -> None:
        super().__init__()
        self.errors: list[str] = []
        self.inside = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if ("role", "alert") in attrs or ("class", "errorlist") in attrs:
            self.inside = self.inside or tag

    def handle_endtag(self, tag: str) -> None:
        if tag == self.inside:
            self.inside = ""

    def handle_data(self, data: str) -> None:
        if self.inside and data.strip():
            self.errors.append(data.strip())


def _errors_in(page: HttpResponse) -> str:
    """Return why a page refuses the form that it shows."""
    reader = _ErrorReader()
    reader.feed(page.text)
    return " ".join(dict.fromkeys(reader.errors))
