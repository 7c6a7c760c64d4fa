"""Turning one file of a vault into the makings of a note."""

import re
from dataclasses import dataclass, field
from hashlib import sha256
from io import BytesIO, TextIOWrapper
from pathlib import PurePosixPath

from campaign.core import names
from campaign.journal import markdown
from campaign.journal.models import LONGEST_TITLE, MOST_ALIASES, Subject
from campaign.journal.vault import syntax
from campaign.journal.vault.zips import Vault

KIND_WORDS = {
    Subject.PERSON: "person persons people npc npcs character characters contact contacts villains",
    Subject.FACTION: "faction factions organisation organisations organization organizations",
    Subject.PLACE: "place places location locations world worlds planet planets",
    Subject.JOB: "job jobs quest quests mission missions",
    Subject.HANDOUT: "handout handouts",
    Subject.SESSION: "session sessions scene scenes",
}
KINDS = {word: kind for kind, words in KIND_WORDS.items() for word in words.split()}
BRACKETS = str.maketrans("[]|", "()-")


@dataclass
class Page:
    """A note's file. Its links are still as Obsidian has them."""

    path: PurePosixPath
    digest: str = ""
    """Empty for the further parts of a long file."""
    title: str = ""
    kind: str = Subject.SESSION
    aliases: list[str] = field(default_factory=list)
    portrait: str = ""
    done: bool = False
    body: str = ""
    gm_part: str = ""
    remarks: list[str] = field(default_factory=list)
    """What the GM should know of how it will arrive."""


def digest_of(stem: str, text: str) -> str:
    """Return what tells that a file has been seen before, in whichever folder."""
    return sha256(f"{stem}\n{text}".encode()).hexdigest()


def read_page(vault: Vault, path: PurePosixPath) -> Page | None:
    """Return a note's file in its parts, or None if it is not UTF-8 text.

    Comments, and properties that mean nothing here, become the secret part.
    """
    try:
        text = TextIOWrapper(BytesIO(vault.read(path)), "utf-8-sig").read()
    except UnicodeDecodeError:
        return None
    if "\0" in text:
        return None
    properties, rest = syntax.split_front_matter(text)
    body, comments = syntax.split_parts(rest)

    def take(*keys: str) -> list[str]:
        return [value for key in keys if key in properties for value in properties.pop(key).values]

    listed = properties.get("aliases") or properties.get("alias")
    aliases = take("aliases", "alias")
    if listed and len(aliases) == 1 and not re.search(r"""["'\[\n]""", listed.source):
        aliases = aliases[0].split(",")
    title = _name(path.stem) or "Untitled"
    for stated in filter(None, map(_name, take("title"))):
        if syntax.file_name(stated) in (path.stem, re.sub(r" \(\d+\)$", "", path.stem)):
            title = stated  # It has characters that a file's name cannot.
        else:
            aliases.append(stated)
    aliases = list(dict.fromkeys(filter(None, map(_name, aliases))))
    kind = _kind(properties, [vault.wrapper, *path.parent.parts])
    portrait = "".join(take("portrait")[:1]).strip("![] ")
    done = kind == Subject.JOB and take("done") == ["true"]
    take("secret")
    others = [each.source for each in properties.values()]
    if extra := aliases[MOST_ALIASES:]:
        others.append(f"aliases: {', '.join(extra)}")
    gm_part = "\n\n".join(filter(None, ["\n".join(others), *comments]))
    body, gm_part = map(syntax.plain_markdown, (body, gm_part))
    digest = digest_of(path.stem, text)
    return Page(path, digest, title, kind, aliases[:MOST_ALIASES], portrait, done, body, gm_part)


def _name(typed: str) -> str:
    """Return a name as a link could spell it, or "" if nobody could read it."""
    name = " ".join(typed.translate(BRACKETS).split())[:LONGEST_TITLE].rstrip()
    is_unreadable = names.fault_in(name) or re.search("[\ud800-\udfff]", name)
    return "" if is_unreadable or not markdown.key(name) else name


def _kind(properties: dict[str, syntax.Property], folders: list[str]) -> str:
    """Return the kind that the front matter names or, failing that, the nearest folder does."""
    for key in ("kind", "type", "category", "tags"):
        values = properties[key].values if key in properties else []
        if kind := _first_kind(re.findall(r"\w+", " ".join(values))):
            if len(values) == 1 and key != "tags":
                del properties[key]
            return kind
    nearest_first = [re.sub(r"[\W\d_]", "", each) for each in reversed(folders)]
    return _first_kind(nearest_first) or Subject.SESSION


def _first_kind(words: list[str]) -> str:
    return next((KINDS[word.lower()] for word in words if word.lower() in KINDS), "")
