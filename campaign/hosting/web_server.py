"""The web server inside `serve`."""

import json
import socket
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.servers.basehttp import get_internal_wsgi_application
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask
from waitress.utilities import RequestEntityTooLarge

from campaign.core import request_limits


def bind(host: str, port: int) -> list[socket.socket]:
    """Take the port, on each address of the host. Visitors wait there until the site is ready."""
    try:
        addresses: Any = Adjustments(host=host, port=port).listen
        return [socket.create_server(address, family=family) for family, *_, address in addresses]
    except (OSError, ValueError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}") from None


def create(sockets: list[socket.socket]) -> Any:
    """Return a waitress server for the site, on sockets that are already bound."""
    HTTPChannel.error_task_class = ExplainingErrorTask
    return create_server(
        get_internal_wsgi_application(),
        sockets=sockets,
        threads=4,
        max_request_body_size=request_limits.MOST_WITH_AN_EXPORT,
        clear_untrusted_proxy_headers=not settings.BEHIND_PROXY,
    )


class ExplainingErrorTask(ErrorTask):
    """Names the limit when waitress refuses a request that Django never sees."""

    def execute(self) -> None:
        """Send waitress's error, with the site's own limits if the request was too large."""
        request: Any = self.request
        if not isinstance(request.error, RequestEntityTooLarge):
            return super().execute()
        content_type = "text/plain; charset=utf-8"
        text = request_limits.TOO_LARGE
        if request.path.startswith("/api/"):
            content_type = "application/json"
            text = json.dumps({"detail": text})
        error: Any = request.error
        error.to_response = lambda ident=None: (
            "413 Request Entity Too Large",
            [("Content-Type", content_type)],
            text.encode(),
        )
        return super().execute()
