"""Nonsense to send to forms and to the API, which must refuse it without breaking."""

import re

TYPED_JUNK = [
    "",
    "-1",
    "0",
    "1",
    "9" * 40,
    "NaN",
    "1e999",
    "\x00",
    "²",
    "x" * 300,
    "9999-12-31T23:59",
]
JSON_JUNK = [
    None,
    -1,
    10**40,
    1e308,
    True,
    "",
    "NaN",
    "\x00",
    "\ud800",
    "x" * 300,
    [],
    [[]],
    {"a": 1},
]


def fields_of(page):
    """What each field holds as the page is served."""
    tags = re.findall(r'<(?:input|select|textarea|button)[^>]* name="([^"]+)"([^>]*)>', page)
    fields = {name: "".join(re.findall(r'value="([^"]*)"', rest)) for name, rest in tags}
    for name, options in re.findall(r'(?s)<select[^>]* name="([^"]+)"(.*?)</select>', page):
        fields[name] = "".join(re.findall(r'value="([^"]*)"', options)[-1:])
    alike = {re.sub(r"\..*", "", name): name for name in fields}
    skipped = ("once", "csrfmiddlewaretoken", "more", "do", "remove")
    return {name: fields[name] for name in alike.values() if name not in skipped}


def throw_junk_at(url, gm):
    page = gm.send("GET", url, {"for": "\x00", "page": "²", "q": "\x00"})
    assert page.status_code < 500
    for action, form in re.findall(
        r'(?s)<form[^>]*?"post"(?: action="([^"]*)")?(.*?)</form>',
        page.content.decode(errors="replace"),
    ):
        fields = fields_of(form)
        if fields:
            fields |= {"hours": "1", "reason": "x"}
        for junk in TYPED_JUNK:
            filled = {name: value or junk for name, value in fields.items()}
            for sent in (filled, dict.fromkeys(fields, junk)):
                # Many pages carry the same form, and a form with no blanks is the same each time.
                if not gm.has_sent("POST", action or url, sent):
                    assert gm.send("POST", action or url, sent).status_code < 500


def spoiled(value):
    """The value with one piece of it, at any depth, replaced by junk."""
    yield from JSON_JUNK
    if isinstance(value, dict):
        for key in list(value)[:8]:
            yield from (value | {key: junk} for junk in spoiled(value[key]))
    elif isinstance(value, list):
        yield from ([junk] for junk in spoiled(value[0]))
