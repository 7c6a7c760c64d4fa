"""Importing an Obsidian vault.

It takes many short transactions, so that nobody else waits. If it is cut off, importing again
brings in the rest.
"""

import time
from contextlib import suppress
from io import BytesIO
from typing import Any

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.journal import hooks, markdown
from campaign.journal.models import MOST_NOTES, Link, Note, Picture, Revision
from campaign.journal.services import notes, pictures, stored_links
from campaign.journal.vault.planning import Plan
from campaign.journal.vault.reading import Page
from rules.errors import Conflict, Invalid

BATCH = 25
REST_SECONDS = 0.1
"""Between batches, for whoever is waiting for SQLite's one lock."""


def import_vault(*, data: bytes, by: Member) -> Plan:
    """Add a zipped vault's notes to the journal as secret ones, and return what was done."""
    plan = Plan(data, by)
    _store_pictures(plan, by)
    # A long file counts as imported once its first part is, so its further parts go in before.
    new = sorted(plan.new, key=lambda page: bool(page.digest))
    for start in range(0, len(new), BATCH):
        if start:
            time.sleep(REST_SECONDS)
        _add(new[start : start + BATCH], by)
    for note, page in plan.updated:
        _update(note, page, by)
    with locked(by.campaign) as campaign:
        untied = Link.objects.filter(source__campaign=campaign, note=None)
        stored_links.tie(campaign, untied)
    return plan


def _store_pictures(plan: Plan, by: Member) -> None:
    """Upload the plan's pictures. One that cannot be read is left out, and its place says so."""
    stored: list[int] = []
    for path, name in list(plan.pictures.items()):
        try:
            stored.append(pictures.upload(file=BytesIO(plan.vault.read(path)), name=name, by=by).pk)
        except Invalid as why:
            plan.leave_out_picture(path, str(why))
        except Conflict:
            with locked(by.campaign):
                pictures.delete_if_unused(stored)
            raise


def _add(pages: list[Page], by: Member) -> None:
    """Write new secret notes. `notes.write` would read every name in the campaign for each."""
    linked = [_names_in(page) for page in pages]
    with locked(by.campaign) as campaign:
        secret = campaign.notes.kept().without_scenes().filter(secret=True)
        taken = set(map(markdown.key, secret.values_list("title", flat=True)))
        if len(taken) + len(pages) > MOST_NOTES or taken & {markdown.key(it.title) for it in pages}:
            raise Conflict("The journal changed during the import. Import again to get the rest.")
        for page, names in zip(pages, linked, strict=True):
            note = campaign.notes.create(
                title=page.title,
                kind=page.kind,
                done=page.done,
                secret=True,
                author=by,
                editor=by,
                **_contents(page, by),
            )
            Revision.first_of(note).save()
            pictures.record_uses(note)
            Link.objects.bulk_create(
                Link(source=note, name=name, in_gm_part=in_gm_part) for name, in_gm_part in names
            )
            hooks.details_of(note).after_saving(note, by)


def _update(note: Note, page: Page, by: Member) -> None:
    """Save a changed file as a new version of its note, unless that has since been revealed."""
    contents = {field: value for field, value in _contents(page, by).items() if value}
    with locked(by.campaign, note):
        if not note.secret:
            raise Conflict(f"“{note}” was revealed during the import. Import again.")
        notes.edit(note=note, by=by, **contents)


def _contents(page: Page, by: Member) -> dict[str, Any]:
    """Return the fields of a note that come from its file."""
    stored = Picture.objects.filter(campaign=by.campaign, name=page.portrait)
    return {
        "aliases": page.aliases,
        "body": page.body,
        "gm_part": page.gm_part,
        "portrait_id": stored.values_list("pk", flat=True).first() if page.portrait else None,
        "vault_path": str(page.path),
        "vault_digest": page.digest,
    }


def _names_in(page: Page) -> list[tuple[str, bool]]:
    """Return each name that a page links to, and whether that is in its secret part."""
    found = []
    for in_gm_part, text in ((False, page.body), (True, page.gm_part)):
        with suppress(markdown.TooLarge):  # It will be shown as it was typed.
            found += [(name, in_gm_part) for name in markdown.names(text)]
    return found
