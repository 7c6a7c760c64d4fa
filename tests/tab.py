"""A page that stays open while the campaign moves on, and sends its forms as a browser would."""

from html.parser import HTMLParser
from urllib.parse import urljoin

from tests.table import browser_of, said


class Forms(HTMLParser):
    """Reads what each form on a page would send. `buttons` has them by the button's words."""

    def __init__(self, html):
        super().__init__()
        self.buttons = {}
        self.values = {}
        self.action = ""
        self.button = self.select = self.box = self.in_template = None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        value = attrs.get("value")
        if tag == "template" or self.in_template:
            self.in_template = True
        elif tag == "form":
            self.values = {}
            self.action = attrs.get("action", "")
        elif tag == "button":
            self.button = attrs
        elif tag == "textarea":
            self.box = name
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in attrs or self.select not in self.values):
            self.values[self.select] = [value or ""]
        elif tag == "input" and attrs.get("type") not in ("checkbox", "radio"):
            self.values.setdefault(name, []).append(value or "")
        elif tag == "input" and "checked" in attrs:
            self.values.setdefault(name, []).append(value or "on")

    def handle_data(self, text):
        if self.box:
            self.values[self.box] = [text.removeprefix("\n")]
        if self.button is not None and text.strip():
            name = self.button.get("name")
            own = {name: self.button.get("value", "")} if name else {}
            words = self.button.get("aria-label", text.strip())
            self.buttons.setdefault(words, (self.action, self.values, own))

    def handle_endtag(self, tag):
        if tag == "button":
            self.button = None
        elif tag == "textarea":
            self.box = None
        elif tag == "template":
            self.in_template = False


class Tab:
    def __init__(self, member, url):
        self.client = browser_of(member)
        self._show(url, self.client.get(url))

    def press(self, button, typed=None):
        """Send the button's form with what was `typed`, and return what the answer says.

        `None` unticks a box. After a redirect the tab shows the page that it led to.
        """
        url, response = self._send(button, typed, {"Referer": self.url})
        answer = said(response)
        if response.status_code == 302:
            url = response.url
            response = self.client.get(url)
        self._show(url, response)
        return answer

    def preview(self, button, typed=None):
        """Return the live preview that htmx would fetch for the button's form."""
        return said(self._send(button, (typed or {}) | {"once": None}, {"HX-Request": "true"})[1])

    def _send(self, button, typed, headers):
        action, values, own = self.buttons[button]
        sent = {k: v for k, v in (values | own | (typed or {})).items() if k and v is not None}
        url = urljoin(self.url, action)
        return url, self.client.post(url, sent, headers=headers)

    def _show(self, url, response):
        self.url = url
        self.text = said(response)
        self.buttons = Forms(response.text).buttons
