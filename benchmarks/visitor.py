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
        headers = self.headers | visit.headers
        method, body = ("POST", urlencode(form).encode()) if (form := visit.body) else ("GET", None)
        start = time.perf_counter()
        self.connection.request(method, visit.path, body, headers)
        response = self.connection.getresponse()
        sent = response.read()
        seconds = time.perf_counter() - start
        return Answer(seconds, response.status, sent, "Content-Encoding" in response.headers)

    def expect(self, visit: Visit) -> Answer:
        if (answer := self.ask(visit)).status != visit.status:
            raise RuntimeError(f"{visit.path} answered {answer.status}.")
        return answer
