"""Turning EMAIL_URL into Django's mail settings. The settings import this, so it uses no model."""

import re
from typing import Any
from urllib.parse import quote

from django.core.exceptions import ImproperlyConfigured
from environ import Env

LOGIN = re.compile(r"(?<=://).*(?=@)")
TLS_PORT = 465
"""Encrypted from the first byte."""
STARTTLS_PORTS = (25, 587, 2525)
"""These start in plain text, and switch."""
EXAMPLE = "Write it as smtp+tls://user:password@mail.example.org:587, or smtps://…:465."


def read(url: str) -> dict[str, Any]:
    """Return Django's EMAIL_* settings for a URL. No error repeats it: it holds a password."""
    # People paste a password as it is, and a # / ? or [ in it would end that part of the URL.
    url = LOGIN.sub(lambda login: quote(login[0], safe=":%"), url.strip())
    scheme = url.partition("://")[0].lower()
    if scheme not in Env.EMAIL_SCHEMES:
        raise ImproperlyConfigured(
            f"EMAIL_URL does not start with a kind of mail server. {EXAMPLE}"
        )
    try:
        found: dict[str, Any] = Env.email_url_config(url)
    except ValueError:
        raise ImproperlyConfigured(f"EMAIL_URL has a wrong host or port. {EXAMPLE}") from None
    if scheme.startswith("smtp") and not found["EMAIL_HOST"]:
        raise ImproperlyConfigured(f"EMAIL_URL names no host. {EXAMPLE}")

    port = found["EMAIL_PORT"]
    asks_for_ssl = scheme in ("smtps", "smtp+ssl")
    if port in STARTTLS_PORTS and scheme == "smtp+ssl":
        found |= {"EMAIL_USE_TLS": True, "EMAIL_USE_SSL": False}
    elif port == TLS_PORT or (port not in STARTTLS_PORTS and asks_for_ssl):
        found |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True, "EMAIL_PORT": port or TLS_PORT}
    found["EMAIL_PORT"] = found["EMAIL_PORT"] or 25
    return found
