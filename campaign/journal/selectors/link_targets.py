"""Where a `[[name]]` leads. What a reader may not see is, for them, not there."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property

from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from campaign.crews.models import Member
from campaign.galaxy.selectors.labels import world_labels
from campaign.journal import markdown
from campaign.journal.models import Link, Note, Target
from campaign.market import hooks as market
from campaign.market.models import Item

Tie = tuple[str, int]
"""A target: its field on a `Link`, and its id."""


class Directory:
    """Everything that a link can lead one reader to."""

    def __init__(self, reader: Member) -> None:
        self.reader = reader
        self.campaign = reader.campaign

    @cached_property
    def names(self) -> dict[Tie, str]:
        """Each target's name, in order of precedence where several have one name."""
        campaign = self.campaign
        reader = self.reader
        rows: dict[str, Iterable[tuple[int, str]]] = {
            "note": campaign.notes.seen_by(reader).order_by("secret").values_list("pk", "title"),
            "character": campaign.characters.kept().values_list("pk", "name"),
            "world": campaign.worlds.seen_by(reader).values_list("pk", "name"),
            "item": campaign.items.values_list("pk", "name"),
        }
        return {(field, pk): name for field, each in rows.items() for pk, name in each}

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
        if field == "item" and pk in self.items:
            return market.deeds.address_of(self.items[pk])
        return reverse(field, args=[self.campaign.pk, pk])

    def show_both_parts(self, note: Note) -> tuple[str, str]:
        """Return a note's text and, only for a GM, its secret part, both as HTML."""
        return self.show(note), self.show(note, gm_part=True) if self.reader.is_gm else ""

    def show(self, note: Note, *, gm_part: bool = False) -> SafeString:
        """Return a note's text, or its secret part, as HTML. The note need not be saved."""
        stored = note.links.all() if note.pk else []
        links = {link.name: link for link in stored if link.in_gm_part == gm_part}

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


def mentions(subject: Target, reader: Member) -> QuerySet[Note]:
    """Return the notes in which this reader can find a link to the subject, or to its name."""
    to_it = Q((str(subject._meta.model_name), subject)) | Q(name=markdown.key(subject.name))
    links = Link.objects.seen_by(reader).filter(to_it, source__campaign=reader.campaign)
    notes = reader.campaign.notes.filter(pk__in=links.values("source")).defer("body", "gm_part")
    return notes.exclude(pk=subject.pk) if isinstance(subject, Note) else notes
