"""Sending timed requests to a real site as one of its members."""

import gzip
import time
from http.client import HTTPConnection
from secrets import token_hex
from typing import NamedTuple
from urllib.parse import urlencode

from campaign.crews.models import Member
from tests.table import browser_of
from tests.usual import Visit


class Answer(NamedTuple):
    seconds: float
    status: int
    sent: bytes
    """As it crossed the wire."""
    is_compressed: bool

    @property
    def body(self) -> bytes:
        return gzip.decompress(self.sent) if self.is_compressed else self.sent


class Visitor:
    """A signed-in member with a connection of their own."""

    def __init__(self, url: str, member: Member) -> None:
        self.connection = HTTPConnection(url.removeprefix("http://"), timeout=60)
        session = browser_of(member).cookies["sessionid"].value
        csrf = token_hex(16)
        self.headers = {
            "Accept-Encoding": "gzip",
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": f"sessionid={session}; csrftoken={csrf}",
            "X-CSRFToken": csrf,
        }

    def ask(self, visit: Visit) -> Answer:
        """Send the request, and return the answer with how long it took."""
        headers = self.headers | visit.headers
        form = visit.body
        method = "POST" if form else "GET"
        body = urlencode(form).encode() if form else None
        start = time.perf_counter()
        self.connection.request(method, visit.path, body, headers)
        response = self.connection.getresponse()
        sent = response.read()
        seconds = time.perf_counter() - start
        return Answer(seconds, response.status, sent, "Content-Encoding" in response.headers)

    def expect(self, visit: Visit) -> Answer:
        """Do as `ask` does, but raise unless the answer has the visit's expected status."""
        answer = self.ask(visit)
        if answer.status != visit.status:
            raise RuntimeError(f"{visit.path} answered {answer.status}.")
        return answer
