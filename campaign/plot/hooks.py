"""What a game plugs into the plot: things that wait in the GM's inbox, and causes of threads."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaign.characters.models import Character
from campaign.crews.models import Campaign, Member
from campaign.galaxy.models import World
from campaign.market.models import Loan
from campaign.plot.models import Clock
from campaign.sessions.models import Session
from campaign.story.models import Contact, Job


class Tray(NamedTuple):
    """One sort of thing that waits in the inbox, is counted on Home, and goes with Accept all."""

    key: str
    template: str
    """Draws a section of the inbox, if anything waits. It gets the list as `rows`."""
    waiting: Callable[[Campaign], QuerySet[Any]]
    """Returns the rows that wait, without running a query: Home counts all the trays in one."""
    accept: Callable[[Any, Member], object]
    """Accepts one row. If it refuses, that row stays, and Accept all goes on with the others."""


TRAYS: dict[str, list[Tray]] = defaultdict(list)
"""By game, its own trays."""
SHARED_TRAYS: list[Tray] = []
"""Those of every game, which come last."""


class Cause(NamedTuple):
    """Something that really happened, and from which a thread can grow.

    Its kind, its rows and its mark tell it from every other, so each starts only one thread.
    """

    kind: str
    """The key of its arc, in `rules.plot.arcs`."""
    text: str
    """A sentence that tells the GM what happened."""
    character: Character | None = None
    contact: Contact | None = None
    job: Job | None = None
    loan: Loan | None = None
    clock: Clock | None = None
    mark: str = ""
    """Whatever else tells it apart, such as a session's number. An import changes ids."""
    thing: str = ""
    """The name of what it is about, such as a pawned item."""
    world: World | None = None
    """Where it happened, unless that is wherever the crew is."""
    is_stale: bool = False
    """It keeps a thread going, but is too old to start one."""


class Source(NamedTuple):
    """One place where causes are found."""

    kinds: set[str]
    """The kinds of cause that it can list."""
    read: Callable[[Session], Iterable[Cause]]
    """Lists them, given the session that was last settled."""
    needs: QuerySet[Any]
    """In a campaign that has none of these rows, there is nothing to read."""


CAUSES: dict[str, list[Source]] = defaultdict(list)
"""By game, where its own causes are found.

A cause that can be dealt with, such as a debt, is listed for as long as it holds. One that is
over at once, such as `trouble` in port, is listed only for the session in which it happened.
"""
