"""What higher apps plug into the journal: enemies to link to, and more for a kind of note.

The note keeps the name, the text, the secrecy, the history and the pictures.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.forms import BaseForm
from django.http import HttpResponse

from campaign.crews.models import Member
from campaign.journal.models import Note
from campaign.players.request import Request


class Details:
    """Keeps another app's row in step with its note. Each method is called inside locked()."""

    def after_saving(self, note: Note, by: Member) -> None:
        """Act on a note that was written or changed. A new one has no row yet."""

    def before_deleting(self, note: Note, by: Member) -> None:
        """Refuse, or act on, the deletion of a note or a change of its kind."""

    def merge(self, secret: Note, public: Note, by: Member) -> None:
        """Move what hangs on a secret note to the public one that it is being merged into."""


class Pages(NamedTuple):
    """The page of a note of one kind, and its part of the editor."""

    show: Callable[[Request, Member, Note, dict[str, Any]], HttpResponse]
    """Takes the context of a plain note's page, which has the text as HTML."""
    form: Callable[[Request, Member, Note | None], BaseForm | None]
    """Returns the editor's further fields, if this member has any. A new note is None."""
    save: Callable[[Any, Note, Member], None]
    """Saves that form, in the transaction that has just saved the note."""


class Enemy(NamedTuple):
    """An entry in a bestiary. A link to one follows its name."""

    name: str
    url: str
    key: str
    ask: str
    """The question of the `add-enemies` move that `key` answers."""

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.url


ENEMIES: dict[str, Callable[[Member], list[Enemy]]] = {}
"""By game, what lists the enemies that a member may read about."""

WHEN_MERGING: list[Callable[[Note, Note], None]] = []
"""Each moves what else hangs on a secret note to the public one. Called inside locked()."""

DETAILS: dict[str, Details] = {}
PAGES: dict[str, Pages] = {}
"""Both are by kind of note."""


def details_of(note: Note) -> Details:
    """Return what is plugged in for the note's kind. Most kinds have nothing."""
    return DETAILS.get(note.kind, Details())
