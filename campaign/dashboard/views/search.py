"""One box for the campaign and the rules.

Each source yields only what the member may read, so no count or snippet can give a secret away.
Matching is done in Python: SQLite folds the case of ASCII alone.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign import games
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.galaxy.selectors.labels import sector_labels, world_labels
from campaign.journal import markdown
from campaign.market.models import LOCKER
from campaign.market.services.shop import Shop
from campaign.players.request import Request
from rules.catalogue import Entry, respelt
from rules.encounters.reference import CATALOGUES as ENCOUNTER_RULES
from rules.errors import Fault, Invalid
from rules.fleet.reference import CATALOGUES as FLEET_RULES

LONGEST_QUERY = 100
MOST_HITS = 6
MOST_HITS_IN_ONE_GROUP = 100
BEFORE = 50
AFTER = 110
STRIDE = 100
"""How closely a match is found in a long text, before the words around it are cut out."""


class Page(NamedTuple):
    """Something to be found. Its address and plain text are worked out only if it is shown."""

    entry: Entry
    detail: str
    address: Callable[[], str]
    plain: Callable[[str], str] = str


def _entry(name: str, *texts: str) -> Entry:
    return Entry("", name, "\n".join(texts))


def _notes(me: Member) -> Iterator[Page]:
    for note in me.campaign.notes.seen_by(me).order_by("-edited_at"):
        detail = "Secret" if note.secret else note.get_kind_display()
        yield Page(
            _entry(note.title, note.text_for(me)), detail, note.get_absolute_url, markdown.plain
        )


def _characters(me: Member) -> Iterator[Page]:
    for who in me.campaign.characters.kept().select_related(None).prefetch_related("earlier_notes"):
        earlier = [each.text for each in who.earlier_notes_for(me)]
        private = who.notes if who.is_controlled_by(me) else ""
        detail = "" if who.is_active else who.get_status_display()
        yield Page(
            _entry(who.name, who.biography, who.epitaph, private, *earlier),
            detail,
            who.get_absolute_url,
        )


def _sectors(me: Member) -> Iterator[Page]:
    for pk, label in sector_labels(me.campaign).items():
        yield Page(_entry(label), "", partial(reverse, "sector", args=[me.campaign_id, pk]))


def _worlds(me: Member) -> Iterator[Page]:
    worlds = me.campaign.worlds.seen_by(me)
    labels = world_labels(me.campaign, worlds)
    for world in worlds:
        detail = "" if world.is_revealed else "Hidden"
        name = labels.get(world.pk, world.name)
        yield Page(_entry(name, world.text_for(me)), detail, world.get_absolute_url)


def _people(me: Member) -> Iterator[Page]:
    if me.is_gm:
        for person in me.campaign.people.all():
            entry = _entry(person.name, person.text)
            yield Page(entry, person.attitude_name, person.get_absolute_url)


def _animals(me: Member) -> Iterator[Page]:
    for table in me.campaign.animal_tables.select_related("world") if me.is_gm else ():
        for row in table.rows.values():
            yield Page(_entry(row.name, row.text), table.place, table.get_absolute_url)


def _sessions(me: Member) -> Iterator[Page]:
    for session in me.campaign.sessions.all():
        detail = f"Session {session.number}" if session.number else "Planned"
        yield Page(_entry(session.title, session.recap), detail, session.get_absolute_url)


def _items(me: Member) -> Iterator[Page]:
    holders = dict(me.campaign.characters.values_list("pk", "name"))
    page_of = games.lore(me.campaign.game).page_of
    for item in me.campaign.items.all():
        detail = holders[item.holder_id] if item.holder_id else LOCKER.capitalize()
        yield Page(_entry(item.name, item.summary), detail, partial(page_of, item))


def _fights(me: Member) -> Iterator[Page]:
    for fight in me.campaign.fights.seen_by(me).defer("state"):
        yield Page(_entry(fight.name), fight.get_phase_display(), fight.get_absolute_url)


def _fleet(me: Member) -> Iterator[Page]:
    if me.campaign.has_fleet:
        for ship in me.campaign.starships.seen_by(me):
            entry = _entry(ship.name, ship.design["concept"], *ship.design["aspects"])
            yield Page(entry, ship.faction, ship.get_absolute_url)
        for battle in me.campaign.battles.seen_by(me).defer("state"):
            yield Page(_entry(battle.name), battle.get_phase_display(), battle.get_absolute_url)


def _bestiary(me: Member) -> Iterator[Page]:
    if me.is_gm:
        for entry, address in games.lore(me.campaign.game).bestiary(me.campaign):
            yield Page(entry, "", partial(str, address))


def _wares(me: Member) -> Iterator[Page]:
    shop = Shop(me.campaign)
    for key, ware in shop.homebrew.items():
        if shop.on_sale(shop.catalogue[key]):
            address = partial(reverse, "ware", args=[me.campaign_id, *key.split("/")])
        elif me.is_gm:
            address = partial(reverse, "homebrew", args=[me.campaign_id, ware.pk])
        else:
            continue
        yield Page(_entry(ware.name, ware.summary), ware.shelf, address)


def _rules(me: Member) -> Iterator[Page]:
    books = {"reference": me.campaign.rules.catalogues}
    books |= {"encounter-reference": ENCOUNTER_RULES} if me.is_gm else {}
    books |= {"fleet-reference": FLEET_RULES} if me.campaign.has_fleet else {}
    for route, catalogues in books.items():
        for table, catalogue in catalogues.items():
            page = reverse(route, args=[me.campaign_id, table])
            for entry in catalogue:
                yield Page(entry, catalogue.title, partial(str, f"{page}#{entry.key}"))


SOURCES: dict[str, tuple[str, Callable[[Member], Iterator[Page]]]] = {
    "notes": ("Journal", _notes),
    "characters": ("Characters", _characters),
    "sectors": ("Sectors", _sectors),
    "worlds": ("Worlds", _worlds),
    "people": ("Kept people", _people),
    "animals": ("Animal tables", _animals),
    "sessions": ("Sessions", _sessions),
    "items": ("Gear", _items),
    "fights": ("Fights", _fights),
    "fleet": ("Starships and battles", _fleet),
    "bestiary": ("Your bestiary", _bestiary),
    "wares": ("Homebrew wares", _wares),
    "rules": ("Rules", _rules),
}


@dataclass(frozen=True)
class Snippet:
    before: str
    match: str
    after: str

    def __str__(self) -> str:
        return self.before + self.match + self.after

    @classmethod
    def of(cls, text: str, terms: list[str]) -> "Snippet":
        """The words around the first term that is in the text, or else its opening."""
        text = " ".join(text.split())
        folded = respelt(text)
        term = _first_found(terms, folded)
        # Folding changes lengths (ß to ss), so a place in `folded` is looked up in `text`.
        start, end = (
            bisect_left(
                range(len(text)), folded.find(term) + n, key=lambda at: len(respelt(text[:at]))
            )
            for n in (0, len(term))
        )
        before = text[:start]
        after = text[end:]
        if len(before) > BEFORE:
            before = "…" + before[-BEFORE:].split(" ", 1)[-1]
        if len(after) > AFTER:
            after = after[:AFTER].rsplit(" ", 1)[0] + "…"
        return cls(before, text[start:end], after)


def _first_found(terms: list[str], folded: str) -> str:
    """Return the first term that is in the text, perhaps as a singular, or else nothing."""
    stems = (stem for term in terms for stem in (term, term.removesuffix("s")))
    return next((stem for stem in stems if stem and stem in folded), "")


def _excerpt(text: str, terms: list[str]) -> str:
    """Cut out enough of a long text for its snippet, so that the rest need not be parsed."""
    folded = respelt(text)
    to_go = folded.find(_first_found(terms, folded))
    at = 0
    while to_go > STRIDE and at < len(text):
        to_go -= len(respelt(text[at : at + STRIDE]))
        at += STRIDE
    start = max(0, at - 2 * BEFORE)
    end = at + STRIDE + 2 * AFTER
    opening = "…" if start else ""
    ending = "…" if end < len(text) else ""
    return opening + text[start:end] + ending


class Hit(NamedTuple):
    title: str
    detail: str
    snippet: Snippet
    url: str


@dataclass(frozen=True)
class Group:
    key: str
    title: str
    count: int
    hits: list[Hit]


def find(me: Member, query: str, only: str = "") -> list[Group]:
    """The groups in which something has every word. A match in a name comes first."""
    if len(query) > LONGEST_QUERY:
        raise Invalid(Fault("q", f"A search has at most {LONGEST_QUERY} characters."))
    if only and only not in SOURCES:
        raise Invalid(Fault("in", f"Search in one of these: {', '.join(SOURCES)}."))
    if not (terms := respelt(query).split()):
        return []
    groups = []
    for key in [only] if only else SOURCES:
        title, source = SOURCES[key]
        pages = [page for page in source(me) if page.entry.matches(query)]
        pages.sort(key=lambda page: not _entry(page.entry.name).matches(query))
        hits = [
            Hit(
                entry.name,
                detail,
                Snippet.of(plain(_excerpt(entry.summary, terms)), terms),
                address(),
            )
            for entry, detail, address, plain in pages[
                : MOST_HITS_IN_ONE_GROUP if only else MOST_HITS
            ]
        ]
        if hits:
            groups.append(Group(key, title, len(pages), hits))
    return groups


@member_view
def search(request: Request, me: Member) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    only = request.GET.get("in", "")
    groups = find(me, query, only)
    total = sum(group.count for group in groups)
    context = {"query": query, "only": only, "groups": groups, "total": total}
    return render(request, "dashboard/search.html", context)
