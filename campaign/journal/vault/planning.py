"""What importing a vault would do. The preview shows this plan, and the import carries it out."""

import posixpath
import re
from collections import defaultdict
from functools import partial
from pathlib import PurePosixPath

from campaign.crews.models import Member
from campaign.journal import markdown
from campaign.journal.models import (
    LONGEST_TEXT,
    LONGEST_TITLE,
    MOST_LINKS,
    MOST_NOTES,
    Note,
    Picture,
)
from campaign.journal.vault import syntax
from campaign.journal.vault.reading import Page, digest_of, read_page
from campaign.journal.vault.writing import Journal
from campaign.journal.vault.zips import PICTURES, Vault
from rules.errors import Invalid

MOST_PICTURES = 200
ROOM_TO_CONTINUE = LONGEST_TITLE + 30
"""The length of the line that links one part of a long note to the next."""


class Plan:
    """The notes that a vault would add or update, their pictures, and what is left out."""

    def __init__(self, data: bytes, by: Member) -> None:
        by.require_gm()
        self.vault = Vault(data)
        if len(self.vault.notes) > 2 * MOST_NOTES:  # No journal could already hold the rest.
            raise Invalid(f"A vault can bring at most {MOST_NOTES:,} notes.")
        self.new: list[Page] = []
        self.updated: list[tuple[Note, Page]] = []
        self.skipped: dict[PurePosixPath, str] = {}
        self.unreadable: list[str] = []
        self.pictures: dict[PurePosixPath, str] = {}
        """The name that each picture which is used would get."""

        self._journal = Journal(by)
        self._secret = {markdown.key(each.title) for each in self._notes(secret=True)}
        self._public = {markdown.key(each.title) for each in self._notes(secret=False)}
        self._imported = {each.vault_path: each for each in self._notes(secret=True)}
        self._stored_pictures = set(by.campaign.pictures.seen_by(by).values_list("name", flat=True))
        self._titles: dict[PurePosixPath, str] = {}
        self._by_name: dict[str, list[PurePosixPath]] = defaultdict(list)
        for path in self.vault.entries:
            self._by_name[path.name.casefold()].append(path)

        self._sort_pages()
        for page in self.pages:
            self._convert(page)
        self._split_long_pages()
        self._list_other_files()
        self._require_room()

    @property
    def pages(self) -> list[Page]:
        return [*self.new, *(page for _, page in self.updated)]

    def leave_out_picture(self, path: PurePosixPath, why: str) -> None:
        """Drop a picture that proved unreadable, and say so wherever it was to be shown."""
        shown = re.compile(rf"!\[\[{self.pictures.pop(path)}[^\]]*\]\]")
        self.skipped[path] = why
        self.unreadable.append(path.name)
        for page in self.pages:
            page.body = shown.sub("(unreadable picture)", page.body)
            page.gm_part = shown.sub("(unreadable picture)", page.gm_part)

    def _notes(self, *, secret: bool) -> list[Note]:
        return [each for each in self._journal.notes if each.secret == secret and not each.is_scene]

    def _sort_pages(self) -> None:
        """Decide of each file whether it is here already, changes a note, or is a new one."""
        journal = self._journal
        known = {digest_of(journal.stems[it.pk], journal.text_of(it)): it for it in journal.notes}
        known |= {each.vault_digest: each for each in reversed(journal.notes)}
        for path in self.vault.notes:
            if not (page := read_page(self.vault, path)):
                self.skipped[path] = "It is not UTF-8 text. Save it as UTF-8, and import again."
            elif note := known.get(page.digest):
                self._titles[path] = note.title
                self.skipped[path] = f"It is already in the journal, as “{note}”."
            elif note := self._imported.get(str(path)):
                self._titles[path] = page.title = note.title
                page.remarks.append("Updates an earlier import, whose text stays in its history.")
                self.updated.append((note, page))
            else:
                self._titles[path] = self._give_title(page)
                self.new.append(page)

    def _give_title(self, page: Page) -> str:
        """Give a new page a title that no secret note has: with its folder, or else a number."""
        wanted = page.title
        if markdown.key(wanted) in self._secret and page.path.parent.name:
            page.title = f"{wanted[:80]} ({syntax.file_name(page.path.parent.name)[:30]})"
        page.title = self._claim(page.title)
        if page.title != wanted:
            page.remarks.append(f"Renamed, because another note is called “{wanted}”.")
        elif markdown.key(wanted) in self._public:
            page.remarks.append("A public note has this title. Revealing offers to merge them.")
        return page.title

    def _claim(self, wanted: str) -> str:
        """Return a free title that is like this one, and count it as taken."""
        title = markdown.free_name(wanted, self._secret, LONGEST_TITLE)
        self._secret.add(markdown.key(title))
        self._require_room()
        return title

    def _convert(self, page: Page) -> None:
        """Rewrite a page's links to name notes and uploads, in place of files."""
        convert = partial(self._convert_link, page)
        page.body = syntax.rewrite_links(page.body, convert)
        page.gm_part = syntax.rewrite_links(page.gm_part, convert)
        page.portrait = self._picture(page, page.portrait) if page.portrait else ""

    def _convert_link(self, page: Page, link: syntax.Written) -> str | None:
        """Return a link or an embed as the journal writes it, or None to leave it alone."""
        name, _, heading = (each.strip() for each in link.name.partition("#"))
        heading = "" if heading.startswith("^") else heading.rpartition("#")[2]
        if not name:
            return link.words or heading
        if name.lower().endswith(PICTURES):
            if not (picture := self._picture(page, name)):
                return f"(missing picture: {posixpath.basename(name)})"
            is_size = link.words.replace("x", "").isdecimal()
            return "!" + syntax.wikilink(picture, "" if is_size else link.words[:200], link.bar)
        path = self._find(page, f"{name}.md") or self._find(page, name)
        if path and path not in self.vault.notes:
            return link.words or path.name
        if not path and not (link.is_wikilink or name.lower().endswith(".md")):
            return None
        shown = path.stem if path else posixpath.basename(name).removesuffix(".md")
        if not path and not heading and "/" not in name:
            shown = link.name.removesuffix(".md")
        title = self._titles.get(path, shown) if path else shown
        words = link.words or ("" if markdown.key(shown) == markdown.key(title) else shown)
        return syntax.wikilink(f"{title}#{heading[:70]}" if heading else title, words, link.bar)

    def _find(self, page: Page, name: str) -> PurePosixPath | None:
        """Return the file that a link names: beside the page, or else the nearest to the top."""
        alike = self._by_name.get(posixpath.basename(name).casefold(), [])
        beside = posixpath.normpath(f"{page.path.parent}/{name}").casefold()
        ending = "/" + posixpath.normpath(name).lstrip("./").casefold()
        found = [each for each in alike if str(each).casefold() == beside] or [
            each for each in alike if f"/{self.vault.wrapper}/{each}".casefold().endswith(ending)
        ]
        return next(iter(found or alike), None)

    def _picture(self, page: Page, name: str) -> str:
        """Return the name that a picture has or would get, or "" if the vault lacks it."""
        if name in self._stored_pictures:
            return name
        if not (path := self._find(page, name)) or path not in self.vault.pictures:
            page.remarks.append(f"The picture {name} is not in the zip.")
            return ""
        return self.pictures.setdefault(path, Picture.new_name())

    def _split_long_pages(self) -> None:
        """Continue in further notes whatever is too long for one."""
        for page in self.pages:
            bodies = _pieces(page.body)
            gm_parts = _pieces(page.gm_part)
            count = max(len(bodies), len(gm_parts))
            if count > 1:
                page.remarks.append(f"Too long for one note, so it arrives in {count} parts.")
            page.body = bodies[0]
            page.gm_part = gm_parts[0]
            last = page
            for at in range(1, count):
                part = self._further_part(page, at + 1)
                part.body = "".join(bodies[at : at + 1])
                part.gm_part = "".join(gm_parts[at : at + 1])
                onward = f"\n\nContinued in [[{part.title}]]."
                if part.body:
                    last.body += onward
                else:
                    last.gm_part += onward
                last = part

    def _further_part(self, page: Page, number: int) -> Page:
        """Add to the plan an empty part of a long page, in place of any from an earlier import."""
        part = Page(PurePosixPath(f"{page.path}#{number}"))
        if note := self._imported.get(str(part.path)):
            part.title = note.title
            self.updated.append((note, part))
        else:
            part.title = self._claim(f"{page.title[:100]} (part {number})")
            self.new.append(part)
        return part

    def _list_other_files(self) -> None:
        """Say why each file that is neither a note nor a picture in one is left out."""
        for path in sorted(self.vault.entries.keys() - self.vault.notes - self.pictures.keys()):
            if path.suffix.lower() in PICTURES:
                self.skipped[path] = "No note that is being imported needs this picture."
            else:
                self.skipped[path] = "It is not a note, or a JPEG, HEIC, PNG, WebP or GIF."

    def _require_room(self) -> None:
        if len(self._secret) > MOST_NOTES:
            raise Invalid(
                f"A journal holds at most {MOST_NOTES:,} secret notes, and this vault would take "
                "it past that. Zip fewer folders."
            )
        if len(self.pictures) > MOST_PICTURES:
            raise Invalid(f"A vault can bring at most {MOST_PICTURES} pictures at once.")


def _pieces(text: str, room: int = 0) -> list[str]:
    """Return a text cut between paragraphs, lines or words, into pieces that each fit a note."""
    links = len(set(markdown.LINK.findall(text)))
    if len(text) + room <= LONGEST_TEXT and links + bool(room) <= MOST_LINKS:
        return [text]
    middle = len(text) // 2
    breaks = (text.rfind(each, middle // 2, middle) for each in ("\n\n", "\n", "![[", "[[", " "))
    cut = next((at for at in breaks if at > 0), middle)
    halves = (text[:cut], text[cut:].lstrip("\n"))
    return [piece for half in halves for piece in _pieces(half, ROOM_TO_CONTINUE)]
