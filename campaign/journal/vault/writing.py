"""The journal as a vault, holding only what one member may read."""

from functools import partial
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import yaml

from campaign.crews.models import Member
from campaign.journal import markdown
from campaign.journal.models import Note, Subject
from campaign.journal.selectors.link_targets import Directory, Follower
from campaign.journal.vault import syntax

FOLDERS: dict[str, str] = {
    Subject.SESSION: "Notes",
    Subject.PERSON: "People",
    Subject.FACTION: "Factions",
    Subject.PLACE: "Places",
    Subject.JOB: "Jobs",
    Subject.HANDOUT: "Handouts",
    Subject.SCENE: "Scenes",
}


class Journal:
    """The notes that one member may read, each as a file."""

    def __init__(self, reader: Member) -> None:
        self.reader = reader
        self.directory = Directory(reader)
        notes = (
            reader.campaign.notes.seen_by(reader)
            .select_related("portrait")
            .order_by("secret", "pk")
        )
        self.notes = notes.defer("portrait__webp").prefetch_related("links")
        self.stems: dict[int, str] = {}
        """Each note's file name, which is unique in the vault so that a link needs no folder."""
        taken: set[str] = set()
        for note in sorted(self.notes, key=lambda each: each.is_scene):
            self.stems[note.pk] = markdown.free_name(syntax.file_name(note.title), taken, 200)
            taken.add(markdown.key(self.stems[note.pk]))

    def zipped(self) -> bytes:
        """Return the vault as a zip, with the pictures that its notes hold."""
        held = {note.portrait.name for note in self.notes if note.portrait}
        data = BytesIO()
        with ZipFile(data, "w", ZIP_DEFLATED) as vault:
            for note in self.notes:
                vault.writestr(f"{FOLDERS[note.kind]}/{self.stems[note.pk]}.md", self.text_of(note))
                held |= markdown.pictures(note.text_for(self.reader))
            pictures = self.reader.campaign.pictures.seen_by(self.reader).filter(name__in=held)
            for picture in pictures.iterator(10):
                vault.writestr(f"Pictures/{picture.name}", bytes(picture.webp), ZIP_STORED)
        return data.getvalue()

    def text_of(self, note: Note) -> str:
        """Return a note's file: front matter, the text and, for a GM, the secret part."""
        properties: dict[str, Any] = {
            "title": note.title if note.title != self.stems[note.pk] else "",
            "kind": str(note.kind),
            "aliases": note.aliases,
            "portrait": f"[[{note.portrait}]]" if note.portrait else "",
            "done": note.done,
            "secret": note.secret,
        }
        given = {name: value for name, value in properties.items() if value}
        body = self._linked(note, gm_part=False)
        gm_part = self._linked(note, gm_part=True) if self.reader.is_gm else ""
        front_matter = yaml.safe_dump(given, allow_unicode=True, sort_keys=False)
        return f"---\n{front_matter}---\n{syntax.join_parts(body, gm_part)}"

    def _linked(self, note: Note, *, gm_part: bool) -> str:
        """Return a part of a note, with each link to another note naming that one's file."""
        to_file = partial(self._to_file, self.directory.follower(note, gm_part))
        return syntax.rewrite_links(note.gm_part if gm_part else note.body, to_file)

    def _to_file(self, follow: Follower, link: syntax.Written) -> str | None:
        """Return a link as Obsidian could follow it, or None if it can stay as it is."""
        target = follow(markdown.key(link.name)) if link.is_wikilink else None
        if not target or target[0] != "note" or target[1] not in self.stems:
            return None
        stem = self.stems[target[1]]
        if link.name.partition("#")[0].casefold() == stem.casefold():
            return None
        written = syntax.wikilink(stem, link.words or link.name, link.bar)
        return f"!{written}" if link.is_embed else written
