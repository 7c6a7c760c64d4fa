"""Where a `[[name]]` leads. What a reader may not see is, for them, not there."""

from collections import defaultdict
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign import games
from campaign.crews.models import Member, Role
from campaign.journal import prose
from campaign.journal.models import Link, Note, Target
from campaign.market.models import Item
from rules.errors import Fault, Invalid

MOST_LINKS = 200


class Directory:
    """Everything that a link can lead one reader to."""

    def __init__(self, reader: Member) -> None:
        self.reader, self.campaign = reader, reader.campaign

    @cached_property
    def by_tie(self) -> dict[tuple[str, int], Target]:
        """In order of precedence, where several have one name."""
        campaign, reader = self.campaign, self.reader
        rows: dict[str, QuerySet[Any]] = {
            "note": campaign.notes.seen_by(reader).only("campaign", "title").order_by("secret"),
            "character": campaign.characters.kept().select_related(None).only("campaign", "name"),
            "world": campaign.worlds.seen_by(reader).only("campaign", "name"),
            "item": campaign.items.only("campaign", "name", "goods"),
        }
        if reader.is_gm:
            rows["person"] = campaign.people.only("campaign", "name")
        return {(field, row.pk): row for field, each in rows.items() for row in each}

    @cached_property
    def by_name(self) -> dict[str, list[Target]]:
        found = defaultdict(list)
        for target in self.by_tie.values():
            found[prose.key(target.name)].append(target)
        return found

    def follow(self, link: Link) -> Target | None:
        """What it is tied to or, failing that, what has its name now."""
        if link.tie in self.by_tie:
            return self.by_tie[link.tie]
        # A note called after a world or a character links to that, and not to itself.
        itself, named = self.by_tie.get(("note", link.source_id)), self.by_name.get(link.name, [])
        return next((each for each in named if each != itself), named[0] if named else None)

    def address(self, target: Target) -> str:
        if isinstance(target, Item):
            return games.lore(self.campaign.game).page_of(target)
        return target.get_absolute_url()

    def show(self, note: Note, *, gm_part: bool = False) -> SafeString:
        """One part of a note, which need not be saved."""
        stored = note.links.filter(in_gm_part=gm_part) if note.pk else []
        links = {link.name: link for link in stored}

        def anchor(name: str, words: str) -> str:
            key = prose.key(name)
            if target := self.follow(links.get(key) or Link(source_id=note.pk, name=key)):
                return format_html('<a href="{}">{}</a>', self.address(target), words)
            asked = {"title": name} | ({"secret": "on"} if gm_part or note.secret else {})
            url = f"{reverse('new-note', args=[self.campaign.pk])}?{urlencode(asked)}"
            return format_html(
                '<a class="unwritten" href="{}" title="Write this note">{}</a>', url, words
            )

        return prose.html(note.gm_part if gm_part else note.body, anchor)


def record(note: Note) -> None:
    """Bring a note's links into line with its text. Needs the lock."""
    for field, in_gm_part in (("body", False), ("gm_part", True)):
        names = prose.names(getattr(note, field))
        if len(names) > MOST_LINKS:
            raise Invalid(Fault(field, f"This can link to at most {MOST_LINKS} names."))
        links = note.links.filter(in_gm_part=in_gm_part)
        links.exclude(name__in=names).delete()
        new = sorted(names.difference(links.values_list("name", flat=True)))
        Link.objects.bulk_create(Link(source=note, name=n, in_gm_part=in_gm_part) for n in new)


def tie_up(by: Member) -> None:
    """Tie each of the campaign's links to what it leads to now. Needs the lock.

    What players read prefers what players can see, so no secret alters how their links behave.
    """
    gm, player = (Directory(Member(campaign=by.campaign, role=r)) for r in (Role.GM, Role.PLAYER))
    links = Link.objects.filter(source__campaign=by.campaign)
    public = set(links.seen_by(player.reader).values_list("pk", flat=True))
    settled = Q(note__secret=False) | Q(world__is_revealed=True)
    for link in links.filter(character=None, item=None).exclude(settled):
        target = (link.pk in public and player.follow(link)) or gm.follow(link)
        stays = (link.tie, ("note", link.source_id))
        if target and (target._meta.model_name, target.pk) not in stays:
            link.tie_to(target)


def mentions(subject: Target, reader: Member) -> QuerySet[Note]:
    """The notes in which this reader can find a link to the subject, or to its name."""
    to_it = Q((str(subject._meta.model_name), subject)) | Q(name=prose.key(subject.name))
    links = Link.objects.seen_by(reader).filter(to_it, source__campaign=reader.campaign)
    notes = reader.campaign.notes.filter(pk__in=links.values("source")).defer("body", "gm_part")
    return notes.exclude(pk=subject.pk) if isinstance(subject, Note) else notes
