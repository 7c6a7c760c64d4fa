"""Reading and writing the journal as a browser would."""

import re
from html import unescape

from tests.table import api_of, browser_of


def read(member, url, **query):
    """The page's own part, without the keys that differ every time."""
    page = browser_of(member).get(url, query).text
    return re.sub(r'<input type="hidden"[^>]*>', "", page[page.index("<main") :])


def links(member, note):
    """The address behind the words of each link in a note."""
    text = "".join(
        re.findall(r'(?s)class="markdown">(.*?)</div>', read(member, note.get_absolute_url()))
    )
    return {unescape(words): url for url, words in re.findall(r'href="([^"]*)"[^>]*>([^<]*)', text)}


def tab(member, table, note):
    """Open the editor. The answer saves it, with the version that it was opened at."""
    browser = browser_of(member)
    url = table.url("edit-note", note)
    form = browser.get(url).context["form"]
    opened = {field.name: field.value() for field in form if field.value()}
    return lambda **typed: browser.post(url, opened | typed)


def search(member, query, **more):
    url = f"/api/v1/campaigns/{member.campaign_id}/search/"
    groups = api_of(member).get(url, {"q": query, **more}).json()["results"]
    return {group["key"]: group for group in groups}


def titles(member, query):
    return {
        key: [hit["title"] for hit in group["hits"]] for key, group in search(member, query).items()
    }
