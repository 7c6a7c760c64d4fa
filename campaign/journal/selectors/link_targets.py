"""Where a `[[name]]` leads. What a reader may not see is, for them, not there."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from typing import Any
from urllib.parse import quote

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from campaign.core.long_lists import MOST_ON_A_CARD
from campaign.core.prepared import prepared
from campaign.crews.models import Campaign, Member, Role
from campaign.galaxy.selectors.labels import world_labels
from campaign.journal import hooks, markdown
from campaign.journal.models import Link, Note, Revision, Target
from campaign.market import hooks as market
from campaign.market.models import Item
from rules.catalogue import Entry
from rules.homebrew.roll_tables import ROLL_TABLES

Tie = tuple[str, int]
"""A target: its field on a `Link` and its id, or "enemy" or "table" and its place in a list."""
Follower = Callable[[str], Tie | None]
"""Takes a link's name, as `markdown.key` spells it, and returns where it leads."""


class Directory:
    """Everything that a link can lead one reader to."""

    def __init__(self, reader: Member) -> None:
        self.reader = reader
        self.campaign = reader.campaign
        self._names: dict[str, dict[int, str]] = {}
        self._ids: dict[str, dict[str, list[int]]] = {}

    @classmethod
    def of(cls, reader: Member) -> "Directory":
        """Return the one directory that every text on a page shares. It is read only once."""
        shared: Directory = vars(reader).setdefault("directory", cls(reader))
        return shared

    @cached_property
    def rows(self) -> dict[str, QuerySet[Any]]:
        """The rows that the reader can see, by field, in order of precedence."""
        campaign = self.campaign
        reader = self.reader
        rows: dict[str, QuerySet[Any]] = {
            "note": campaign.notes.seen_by(reader).without_scenes().order_by("secret", "pk"),
            "character": campaign.characters.kept(),
            "world": campaign.worlds.seen_by(reader),
            "item": campaign.items.all(),
            "fight": campaign.fights.seen_by(reader),
        }
        if campaign.has_fleet:
            rows["fateship"] = campaign.starships.seen_by(reader)
            rows["battle"] = campaign.battles.seen_by(reader)
        return rows

    @cached_property
    def notes(self) -> dict[int, Any]:
        """What is needed to name each note that the reader can see, by id."""
        rows = self.rows["note"].values_list("pk", "title", "aliases", "kind", "secret", named=True)
        return {each.pk: each for each in rows}

    @cached_property
    def enemies(self) -> list[hooks.Enemy]:
        listed = hooks.ENEMIES.get(self.campaign.game)
        return listed(self.reader) if listed else []

    @cached_property
    def tables(self) -> list[Entry]:
        """The campaign's own tables that the reader can roll on."""
        return list(self.reader.rules.catalogues[ROLL_TABLES])

    def names_of(self, field: str) -> dict[int, str]:
        """Return the name of each row of one kind that the reader can see, by id."""
        if field not in self._names:
            if field == "note":
                self._names[field] = {pk: each.title for pk, each in self.notes.items()}
            elif field in self.rows:
                self._names[field] = dict(self.rows[field].values_list("pk", "name"))
        return self._names.get(field, {})

    @cached_property
    def names(self) -> dict[Tie, str]:
        """Each target's name, in order of precedence where several have one name."""
        names = {(kind, pk): name for kind in self.rows for pk, name in self.names_of(kind).items()}
        names |= {("table", at): each.name for at, each in enumerate(self.tables)}
        return names | {("enemy", at): each.name for at, each in enumerate(self.enemies)}

    @cached_property
    def names_and_aliases(self) -> list[tuple[Tie, str]]:
        """Every name that leads somewhere. An alias gives way to any name but an enemy's."""
        aliases = [(("note", pk), name) for pk, each in self.notes.items() for name in each.aliases]
        return sorted([*self.names.items(), *aliases], key=lambda each: each[0][0] == "enemy")

    @cached_property
    def by_name(self) -> dict[str, list[Tie]]:
        """The targets that have each name, as `markdown.key` spells it."""
        found = defaultdict(list)
        for target, name in self.names_and_aliases:
            found[markdown.key(name)].append(target)
        return found

    @cached_property
    def by_label(self) -> dict[str, Tie]:
        """Worlds by the labels that tell apart two of one name."""
        labels = world_labels(self.campaign, self.campaign.worlds.seen_by(self.reader))
        return {markdown.key(label): ("world", pk) for pk, label in labels.items()}

    @cached_property
    def by_former_title(self) -> dict[str, Tie]:
        """Notes by each title that the reader can find in their history."""
        revisions = Revision.objects.filter(note__in=self.rows["note"])
        if not self.reader.is_gm:
            revisions = revisions.filter(is_public=True)
        titles = revisions.order_by("-note_id").values_list("title", "note_id").distinct()
        return {markdown.key(title): ("note", pk) for title, pk in titles}

    @cached_property
    def items(self) -> dict[int, Item]:
        """The campaign's items by id, with just enough of each to find its page."""
        return self.campaign.items.only("campaign", "name", "goods").in_bulk()

    def follow(self, link: Link) -> Tie | None:
        """Return what a link is tied to or, failing that, what has its name now."""
        if (tie := link.tie) and tie[1] in self.names_of(tie[0]):
            return tie
        # A note called after a world or a character links to that, and not to itself.
        itself = ("note", link.source_id)
        name = link.name
        for field in self.rows:  # As `by_name` would, but it stops reading at the first match.
            for pk in self._ids_by_key(field).get(name, []):
                if (field, pk) != itself:
                    return field, pk
        if name not in self.by_name:
            if name.endswith(")") and name in self.by_label:
                return self.by_label[name]
            name = name.rpartition("#")[0]  # What follows is a heading.
        named = self.by_name.get(name, [])
        return next((each for each in named if each != itself), named[0] if named else None)

    def _ids_by_key(self, field: str) -> dict[str, list[int]]:
        """Return the ids of one kind of row by name, as `markdown.key` spells it."""
        if field not in self._ids:
            self._ids[field] = defaultdict(list)
            for pk, name in self.names_of(field).items():
                self._ids[field][markdown.key(name)].append(pk)
        return self._ids[field]

    def address(self, target: Tie) -> str:
        """Return the address of a target's page."""
        field, pk = target
        if field == "enemy":
            return self.enemies[pk].url
        if field == "table":
            return reverse("own-entry-by-key", args=[self.campaign.pk, self.tables[pk].key])
        if field == "item" and pk in self.items:
            return market.deeds.address_of(self.items[pk])
        return reverse("starship" if field == "fateship" else field, args=[self.campaign.pk, pk])

    def targets_in(self, notes: Iterable[Note], *joined: str) -> dict[Note, list[Any]]:
        """Return what each note links to for this reader, in order of first mention.

        Prefetch the notes' `links`, and it takes one query for each kind of target. A target that
        is a note comes with the relations that are named in `joined`.
        """
        ties = {note: list(dict.fromkeys(self._ties_in(note))) for note in notes}
        found: dict[str, Any] = {"table": self.tables}
        if any(field == "enemy" for each in ties.values() for field, _ in each):
            found["enemy"] = self.enemies
        for field, rows in self.rows.items():
            wanted = {pk for each in ties.values() for kind, pk in each if kind == field}
            is_joined = joined and field == "note"
            found[field] = (rows.select_related(*joined) if is_joined else rows).in_bulk(wanted)
        return {note: [found[field][pk] for field, pk in each] for note, each in ties.items()}

    def tables_in(self, note: Note) -> list[Entry]:
        """Return the roll tables that a note links to for this reader, in order of mention."""
        ties = dict.fromkeys(self._ties_in(note)) if self.tables else {}
        return [self.tables[at] for field, at in ties if field == "table"]

    def show_both_parts(self, note: Note) -> tuple[str, str]:
        """Return a note's text and, only for a GM, its secret part, both as HTML."""
        return self.show(note), self.show(note, gm_part=True) if self.reader.is_gm else ""

    def show_text(self, text: str, *, is_secret: bool = False) -> SafeString:
        """Return as HTML a text that is not a note's. Its links follow their names."""
        return markdown.html(text, self._anchor(self.follow_name, is_secret))

    def show_links(self, text: str, *, is_secret: bool = False) -> SafeString:
        """Return as HTML a text that may have links, but is not Markdown."""
        return markdown.links_only(text, self._anchor(self.follow_name, is_secret))

    def show(self, note: Note, *, gm_part: bool = False) -> SafeString:
        """Return a note's text, or its secret part, as HTML. The note need not be saved."""
        text = note.gm_part if gm_part else note.body
        anchor = self._anchor(self.follower(note, gm_part), gm_part or note.secret)
        return markdown.html(text, anchor)

    def follower(self, note: Note, gm_part: bool) -> Follower:
        """Return what follows the links in a note's text, or in its secret part."""
        has_links = "[[" in (note.gm_part if gm_part else note.body)
        stored = note.links.all() if note.pk and has_links else []
        links = {link.name: link for link in stored if link.in_gm_part == gm_part}
        return lambda key: self.follow(links.get(key) or Link(source_id=note.pk, name=key))

    def follow_name(self, key: str) -> Tie | None:
        """Return what has a name now or, failing that, the note that once had it."""
        return self.follow(Link(name=key)) or self.by_former_title.get(key)

    def _ties_in(self, note: Note) -> Iterator[Tie]:
        """Yield where each link leads, in as much of a note as the reader may read."""
        for gm_part in (False, True) if self.reader.is_gm else (False,):
            with suppress(markdown.TooLarge):
                keys = markdown.names(note.gm_part if gm_part else note.body)
                yield from filter(None, map(self.follower(note, gm_part), keys))

    def _anchor(self, follow: Follower, is_secret: bool) -> markdown.Anchor:
        """Return what draws a text's links. A note begun from a secret text starts secret."""

        @cache
        def anchor(name: str, words: str) -> str:
            if markdown.pictures(f"[[{name}]]"):
                address = reverse("picture", args=[self.campaign.pk, name.removesuffix(".webp")])
                return _markup("picture", address, words)
            if target := follow(markdown.key(name)):
                return self._link(target, name, words)
            query = {"title": name, "secret": "on"} if is_secret else {"title": name}
            address = reverse("new-note", args=[self.campaign.pk], query=query)
            return _markup("unwritten-link", address, words)

        return anchor

    def _link(self, target: Tie, name: str, words: str) -> str:
        """Return the HTML of a link. One to `Note#Heading` scrolls to those words."""
        address = self.address(target)
        title, _, heading = name.rpartition("#")
        if target[0] == "note" and title and markdown.key(name) not in self.by_name:
            address += "#:~:text=" + quote(heading.strip(), safe="").replace("-", "%2D")
            if words == name:
                words = f"{title.strip()} › {heading.strip()}"
        return _markup("link", address, words)


def _markup(partial: str, address: str, words: str) -> str:
    return render_to_string(f"journal/markup.html#{partial}", {"address": address, "words": words})


def without_secrets(text: str, campaign: Campaign) -> str:
    """Return a text with a blank for each link to something that players cannot see."""
    gm = Directory(Member(campaign=campaign, role=Role.GM))
    player = Directory(Member(campaign=campaign, role=Role.PLAYER))
    secret_titles = campaign.notes.filter(secret=True).values_list("title", flat=True)

    def shown(link: re.Match[str]) -> str:
        name = markdown.key(link[1])
        is_known = gm.follow_name(name) or name in map(markdown.key, secret_titles)  # Or binned.
        return "(a secret)" if is_known and not player.follow_name(name) else link[0]

    return markdown.LINK.sub(shown, text)


def mentions(subject: Target, reader: Member, *, only_latest: bool = False) -> list[Note]:
    """Return the notes where this reader finds a link to a subject or its name, newest first.

    `only_latest` gives one more than a card holds, to show whether there are more.
    """
    if isinstance(subject, Note) and subject.is_scene:
        return []
    return _linking_to(subject, markdown.key(subject.name), reader, only_latest)


@prepared
def _linking_to(subject: Target, name: str, reader: Member, only_latest: bool) -> QuerySet[Note]:
    to_it = Q((str(subject._meta.model_name), subject)) | Q(name=name)
    links = Link.objects.seen_by(reader).filter(to_it, source=OuterRef("pk"))
    notes = reader.campaign.notes.kept().defer("body", "gm_part").filter(Exists(links))
    if isinstance(subject, Note):
        notes = notes.exclude(pk=subject.pk)
    return notes.reverse()[: MOST_ON_A_CARD + 1 if only_latest else None]
