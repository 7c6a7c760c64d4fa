"""One-use keys: a form's `once` field or an API call's `Idempotency-Key` header.

The key is stored in the same transaction as the write, so both happen or neither does. A racing
twin waits on the key's unique index, and then finds the first answer.
"""

import json
from hashlib import sha256

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import salted_hmac
from rest_framework.exceptions import AuthenticationFailed

from campaign.crews.models import UsedKey
from campaign.pages import Bounce
from campaign.players.middleware import GetResponse
from campaign.players.models import Player
from campaign.players.tokens import TokenAuthentication

REUSED = "That was already sent with different contents, so nothing was changed."


def only_once(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return get_response(request)
        is_api = request.path.startswith("/api/")
        key = request.headers.get("Idempotency-Key") if is_api else request.POST.get("once")
        user = key and (_token_holder(request) if is_api else request.user)
        if not (key and user and user.is_authenticated):
            return get_response(request)

        fingerprint = _fingerprint(request, is_api)
        with transaction.atomic():
            used = UsedKey(user=user, key=sha256(key.encode()).hexdigest(), fingerprint=fingerprint)
            if _is_new(used):
                response = get_response(request)
                if _succeeded(response, is_api):
                    # Not `save`, which would bring back the key of an account that was deleted.
                    UsedKey.objects.filter(pk=used.pk).update(
                        status=response.status_code,
                        location=response.get("Location", ""),
                        content=response.content.decode(),
                        campaign=getattr(request, "campaign_id", None),
                    )
                else:
                    transaction.set_rollback(True)  # The key is free for a corrected attempt.
                return response

        used = UsedKey.objects.get(user=user, key=used.key)
        if used.fingerprint != fingerprint:
            return (
                JsonResponse({"detail": REUSED}, status=409) if is_api else Bounce(request, REUSED)
            )
        if is_api:
            return HttpResponse(used.content, "application/json", used.status)
        messages.info(request, "That was sent twice, and done once.")
        return HttpResponse(status=used.status, headers={"Location": used.location})

    return middleware


def _is_new(key: UsedKey) -> bool:
    try:
        with transaction.atomic():
            key.save()
    except IntegrityError:
        return False
    return True


def _token_holder(request: HttpRequest) -> Player | None:
    try:
        found = TokenAuthentication().authenticate(request)  # type: ignore[arg-type]
    except AuthenticationFailed:
        return None
    return found[0] if found else None


def _fingerprint(request: HttpRequest, is_api: bool) -> str:
    if is_api:
        sent = request.body
    else:
        fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
        files = [(each.name, each.size) for _, part in request.FILES.lists() for each in part]
        sent = json.dumps([*fields, *files]).encode()
    return salted_hmac(request.path, sent, algorithm="sha256").hexdigest()


def _succeeded(response: HttpResponse, is_api: bool) -> bool:
    if is_api:
        return response.status_code < 300
    return response.status_code == 302 and not isinstance(response, Bounce)
