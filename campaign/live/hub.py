"""The streams that one web process holds open, and what is sent down each.

All of it runs in the server's event loop but `_read`, which has a thread for the database.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from django.db import OperationalError, close_old_connections
from sse_starlette import JSONServerSentEvent

from campaign.crews.models import Member
from campaign.live import bus, selectors
from campaign.live.selectors import Listener
from rules.parsing import Json

logger = logging.getLogger(__name__)

REST_SECONDS = 0.1
"""After reading a campaign, so that a burst of changes is read once more, and not for each."""


@dataclass(eq=False)
class Stream:
    """One open response."""

    listener: Listener
    events: asyncio.Queue[JSONServerSentEvent | None] = field(default_factory=asyncio.Queue)
    state: Json | None = None
    """The last that it was sent."""

    def tell(self, state: Json, pages: int) -> None:
        """Send the state if it is new, with the number of open pages, by which they take turns."""
        if state != self.state:
            self.state = state
            self.events.put_nowait(JSONServerSentEvent(state | {"pages": pages}, sep="\n"))

    def pass_on(self, message: Json | None) -> None:
        self.events.put_nowait(JSONServerSentEvent(message, event="passing", sep="\n"))

    def end(self) -> None:
        self.events.put_nowait(None)


@dataclass
class Audience:
    """The streams of one campaign, and what they have yet to hear."""

    campaign: int
    streams: set[Stream] = field(default_factory=set)
    messages: list[bus.Announcement] = field(default_factory=list)
    is_stale: bool = False
    task: asyncio.Task[None] | None = None


class Hub:
    """Hears announcements, reads each campaign once for all its streams, and tells them."""

    def __init__(self) -> None:
        self.open_by_user: Counter[int] = Counter()
        self._audiences: dict[int, Audience] = {}
        self._loop = asyncio.get_running_loop()
        self._reader = ThreadPoolExecutor(max_workers=1, thread_name_prefix="live")
        self._is_connected = False
        bus.subscribe(self)

    async def events(self, listener: Listener) -> AsyncIterator[JSONServerSentEvent]:
        """Yield the present state, and then an event for each change, until access ends."""
        stream = Stream(listener)
        audience = self._audiences.setdefault(listener.campaign, Audience(listener.campaign))
        audience.streams.add(stream)
        self.open_by_user[listener.user] += 1
        self._wake(audience)
        try:
            while event := await stream.events.get():
                yield event
        finally:
            self.open_by_user[listener.user] -= 1
            audience.streams.remove(stream)
            if not audience.streams:
                del self._audiences[listener.campaign]
                if audience.task:
                    audience.task.cancel()

    def hear(self, announcement: bus.Announcement) -> None:
        if not self._loop.is_closed():  # Background work can outlast the server by a moment.
            self._loop.call_soon_threadsafe(self._route, announcement)

    def set_connected(self, is_connected: bool) -> None:
        """Look again at every campaign, since announcements may have been missed."""
        self._is_connected = is_connected
        for campaign in [*self._audiences]:
            self.hear(bus.Announcement(campaign))

    def _route(self, heard: bus.Announcement) -> None:
        if heard.user:
            for each in self._audiences.values():
                if any(stream.listener.user == heard.user for stream in each.streams):
                    self._wake(each)
        elif heard.campaign in self._audiences:
            self._wake(self._audiences[heard.campaign], heard if heard.message else None)

    def _wake(self, audience: Audience, message: bus.Announcement | None = None) -> None:
        """Note a message or a change for a campaign's streams, and start sending it to them."""
        if message:
            audience.messages.append(message)
        else:
            audience.is_stale = True
        if not audience.task or audience.task.done():
            audience.task = asyncio.create_task(self._catch_up(audience))

    async def _catch_up(self, audience: Audience) -> None:
        """Tell an audience all that it has yet to hear. On a fault its pages must connect again."""
        while audience.is_stale or audience.messages:
            try:
                await self._tell(audience)
            except Exception as error:
                is_bug = not isinstance(error, OperationalError)
                logger.warning("A campaign's streams were ended: %s", error, exc_info=is_bug)
                for stream in audience.streams:
                    stream.end()
            await asyncio.sleep(REST_SECONDS)

    async def _tell(self, audience: Audience) -> None:
        streams = [*audience.streams]
        is_stale = audience.is_stale
        messages = audience.messages
        audience.is_stale = False
        audience.messages = []
        listeners = {stream.listener for stream in streams}
        members, states = await self._loop.run_in_executor(
            self._reader, _read, audience.campaign, listeners, is_stale
        )
        for stream in streams:
            member = members.get(stream.listener)
            if member and is_stale:
                stream.tell(states[member.pk], len(streams))
            for each in messages:
                if member and (member.is_gm or not each.gm_only):
                    stream.pass_on(each.message)
            # While no change can be heard of, a page learns of it by connecting again.
            if not (member and self._is_connected):
                stream.end()


def _read(
    campaign_id: int, listeners: Collection[Listener], with_states: bool
) -> tuple[dict[Listener, Member], dict[int, Json]]:
    """Return the listeners who are still admitted and, if asked, each member's state."""
    try:
        members = selectors.present_members(campaign_id)
        states = selectors.states(members[0].campaign, members) if members and with_states else {}
        return selectors.admitted(listeners, members), states
    finally:
        close_old_connections()
