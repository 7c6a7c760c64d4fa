"""Sending requests that leave the database as it was."""

import json
from urllib.parse import urlencode

from django.db import transaction
from django.test import Client

from tests.campaign.addresses import API
from tests.table import api_of, browser_of

FORM = "application/x-www-form-urlencoded"


class Visitor:
    """Sends requests, and undoes whatever each one did."""

    def __init__(self, person=None):
        self.pages, self.api = (browser_of(person), api_of(person)) if person else [Client()] * 2

        self.sent = set()

    def has_sent(self, method, url, body):
        return repr((method, url, body)) in self.sent

    def send(self, method, url, body=None, **headers):
        self.sent.add(repr((method, url, body)))
        with transaction.atomic():
            if url.startswith(API):
                sent = json.dumps(body or {})
                response = self.api.generic(method, url, sent, "application/json")
            elif method == "POST":
                form = urlencode(body or {}, doseq=True)
                response = self.pages.post(url, form, FORM, headers=headers)
            else:
                response = getattr(self.pages, method.lower())(url, body or {}, headers=headers)
            transaction.set_rollback(True)
        return response

    def statuses(self, url):
        methods = ["GET", "POST", *(["PUT", "PATCH", "DELETE"] * url.startswith(API))]
        return {method: self.send(method, url).status_code for method in methods}
