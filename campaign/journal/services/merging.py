"""Revealing a secret note by merging it into the public one of the same title."""

import secrets
from typing import Any

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.journal import hooks, markdown
from campaign.journal.models import LONGEST_TEXT, Link, Note
from campaign.journal.services import notes, pictures, revisions
from rules.errors import Conflict


def public_twin(secret: Note) -> Note | None:
    """Return the public note that has a secret one's title, if there is one."""
    if not secret.secret or secret.is_scene:
        return None
    public = secret.campaign.notes.kept().filter(secret=False)
    titles = {markdown.key(title): pk for pk, title in public.values_list("pk", "title")}
    return public.filter(pk=titles.get(markdown.key(secret.title), 0)).first()


def version_of_both(secret: Note, public: Note, by: Member) -> str:
    """Return a digest of the two notes, by which a merge is held to its preview."""
    return secret.version_for(by) + public.version_for(by)


def merged_contents(secret: Note, public: Note) -> dict[str, Any]:
    """Return the fields that the public note would have after a merge, or refuse it."""
    if secret.kind != public.kind and {secret.kind, public.kind} <= hooks.DETAILS.keys():
        raise Conflict(
            f"One is a {secret.kind} and the other a {public.kind}, so they cannot be merged. "
            "Rename one, or change its kind."
        )
    body = _joined(public.body, secret.body)
    if secret.portrait and public.portrait_id not in (None, secret.portrait_id):
        body = _joined(body, f"![[{secret.portrait}]]")
    gm_part = _joined(public.gm_part, secret.gm_part)
    if max(len(body), len(gm_part)) > LONGEST_TEXT:
        raise Conflict(
            f"Together they would be over {LONGEST_TEXT:,} characters. Shorten one, or rename it."
        )
    return {
        "kind": secret.kind if secret.kind in hooks.DETAILS else public.kind,
        "aliases": list(dict.fromkeys([*public.aliases, *secret.aliases])),
        "body": body,
        "gm_part": gm_part,
        "portrait_id": public.portrait_id or secret.portrait_id,
        "session_id": public.session_id or secret.session_id,
        "is_locked": public.is_locked or secret.is_locked,
        "vault_path": secret.vault_path or public.vault_path,
        "vault_digest": secret.vault_digest or public.vault_digest,
    }


def merge(*, secret: Note, by: Member, version: str | None = None) -> Note:
    """Add a secret note to its public twin, with its links and history, and return the twin."""
    by.require_gm()
    with locked(by.campaign, secret):
        if secret.deleted_at or not (public := public_twin(secret)):
            raise Conflict("There is no public note of this title to merge it into.")
        if version not in (None, version_of_both(secret, public, by)):
            raise notes.Stale("One of the notes has changed, so nothing was merged. Look again.")
        contents = merged_contents(secret, public)
        _move_links(secret, public)
        _move_history(secret, public)
        notes.edit(note=public, by=by, **contents)
        hooks.details_of(secret).merge(secret, public, by)
        for move in hooks.WHEN_MERGING:
            move(secret, public)
        secret.delete()
        return public


def _joined(first: str, second: str) -> str:
    """Return two texts as one. If they are the same, it is not said twice."""
    return "\n\n".join(dict.fromkeys(filter(None, [first, second])))


def _move_links(secret: Note, public: Note) -> None:
    """Have the links to a secret note, and those in it, belong to the public one."""
    Link.objects.filter(note=secret).update(note=public)
    for in_gm_part in (False, True):
        had = public.links.filter(in_gm_part=in_gm_part).values("name")
        secret.links.filter(in_gm_part=in_gm_part).exclude(name__in=had).update(source=public)


def _move_history(secret: Note, public: Note) -> None:
    """Give the public note the secret one's revisions, for a GM alone to read."""
    revisions.keep_first(secret)
    revisions.keep_first(public)
    strand = secrets.token_hex(8)
    secret.revisions.filter(key="first").update(key=strand)
    secret.revisions.filter(strand="").update(strand=strand)
    secret.revisions.update(note=public, is_public=False)
    pictures.record_uses(public)
