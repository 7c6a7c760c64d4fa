"""Where a `[[name]]` leads. What a reader may not see is, for them, not there."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from typing import Any

from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from campaign.crews.models import Member
from campaign.galaxy.selectors.labels import world_labels
from campaign.journal import hooks, markdown
from campaign.journal.models import Link, Note, Target
from campaign.market import hooks as market
from campaign.market.models import Item

Tie = tuple[str, int]
"""A target: its field on a `Link` and its id, or "enemy" and its place in the bestiary."""


class Directory:
    """Everything that a link can lead one reader to."""

    def __init__(self, reader: Member) -> None:
        self.reader = reader
        self.campaign = reader.campaign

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
    def enemies(self) -> list[hooks.Enemy]:
        listed = hooks.ENEMIES.get(self.campaign.game)
        return listed(self.reader) if listed else []

    @cached_property
    def names(self) -> dict[Tie, str]:
        """Each target's name, in order of precedence where several have one name."""
        stored = {
            (field, pk): name
            for field, rows in self.rows.items()
            for pk, name in rows.values_list("pk", "title" if field == "note" else "name")
        }
        return stored | {("enemy", at): each.name for at, each in enumerate(self.enemies)}

    @cached_property
    def by_name(self) -> dict[str, list[Tie]]:
        """The targets that have each name, as `markdown.key` spells it."""
        found = defaultdict(list)
        for target, name in self.names.items():
            found[markdown.key(name)].append(target)
        return found

    @cached_property
    def by_label(self) -> dict[str, Tie]:
        """Worlds by the labels that tell apart two of one name."""
        labels = world_labels(self.campaign, self.campaign.worlds.seen_by(self.reader))
        return {markdown.key(label): ("world", pk) for pk, label in labels.items()}

    @cached_property
    def items(self) -> dict[int, Item]:
        """The campaign's items by id, with just enough of each to find its page."""
        return self.campaign.items.only("campaign", "name", "goods").in_bulk()

    def follow(self, link: Link) -> Tie | None:
        """Return what a link is tied to or, failing that, what has its name now."""
        if link.tie in self.names:
            return link.tie
        if link.name not in self.by_name and link.name.endswith(")"):
            return self.by_label.get(link.name)
        # A note called after a world or a character links to that, and not to itself.
        itself = ("note", link.source_id)
        named = self.by_name.get(link.name, [])
        return next((each for each in named if each != itself), named[0] if named else None)

    def address(self, target: Tie) -> str:
        """Return the address of a target's page."""
        field, pk = target
        if field == "enemy":
            return self.enemies[pk].url
        if field == "item" and pk in self.items:
            return market.deeds.address_of(self.items[pk])
        return reverse("starship" if field == "fateship" else field, args=[self.campaign.pk, pk])

    def targets_in(self, notes: Iterable[Note]) -> dict[Note, list[Target | hooks.Enemy]]:
        """Return what each note links to for this reader, in order of first mention.

        Prefetch the notes' `links`, and it takes one query for each kind of target.
        """
        ties = {note: list(dict.fromkeys(self._ties_in(note))) for note in notes}
        found: dict[str, Any] = {"enemy": self.enemies}
        for field, rows in self.rows.items():
            wanted = {pk for each in ties.values() for kind, pk in each if kind == field}
            found[field] = rows.in_bulk(wanted)
        return {note: [found[field][pk] for field, pk in each] for note, each in ties.items()}

    def show_both_parts(self, note: Note) -> tuple[str, str]:
        """Return a note's text and, only for a GM, its secret part, both as HTML."""
        return self.show(note), self.show(note, gm_part=True) if self.reader.is_gm else ""

    def show_text(self, text: str, *, is_secret: bool = False) -> SafeString:
        """Return as HTML a text that is not a note's. Its links follow their names."""
        return self.show(Note(body=text, secret=is_secret))

    def show(self, note: Note, *, gm_part: bool = False) -> SafeString:
        """Return a note's text, or its secret part, as HTML. The note need not be saved."""
        links = _stored_links(note, gm_part)

        @cache
        def anchor(name: str, words: str) -> str:
            key = markdown.key(name)
            if target := self.follow(links.get(key) or Link(source_id=note.pk, name=key)):
                context = {"address": self.address(target), "words": words}
                return render_to_string("journal/markup.html#link", context)
            query = {"title": name}
            if gm_part or note.secret:
                query["secret"] = "on"
            address = reverse("new-note", args=[self.campaign.pk], query=query)
            context = {"address": address, "words": words}
            return render_to_string("journal/markup.html#unwritten-link", context)

        return markdown.html(note.gm_part if gm_part else note.body, anchor)

    def _ties_in(self, note: Note) -> Iterator[Tie]:
        """Yield where each link leads, in as much of a note as the reader may read."""
        for gm_part in (False, True) if self.reader.is_gm else (False,):
            links = _stored_links(note, gm_part)
            with suppress(markdown.TooLarge):
                for key in markdown.names(note.gm_part if gm_part else note.body):
                    if target := self.follow(links.get(key) or Link(source_id=note.pk, name=key)):
                        yield target


def _stored_links(note: Note, gm_part: bool) -> dict[str, Link]:
    """Return the links in a note's text, or in its secret part, by name."""
    stored = note.links.all() if note.pk else []
    return {link.name: link for link in stored if link.in_gm_part == gm_part}


def mentions(subject: Target, reader: Member) -> QuerySet[Note]:
    """Return the notes in which this reader can find a link to the subject, or to its name."""
    notes = reader.campaign.notes.kept().defer("body", "gm_part")
    if isinstance(subject, Note):
        notes = notes.none() if subject.is_scene else notes.exclude(pk=subject.pk)
    to_it = Q((str(subject._meta.model_name), subject)) | Q(name=markdown.key(subject.name))
    links = Link.objects.seen_by(reader).filter(to_it, source__campaign=reader.campaign)
    return notes.filter(pk__in=links.values("source"))
