"""The one fan-out: sockets subscribe to a topic, and the topic pushes them whatever has changed.

A topic is something that many sockets may show, such as a game, a race or a leaderboard.
For one that a query answers, see `games.realtime.polling`.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

from more_itertools import chunked

from accounts.fair_use import costs
from accounts.fair_use.callers import SERVER, current_share, in_background, serving
from accounts.fair_use.shares import Share
from games.realtime.socket import Socket, as_frame
from games.wire.refusals import REFUSABLE

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.2
RETRY_SECONDS = 1

Subject = TypeVar("Subject", bound=Hashable)
SomeTopic = TypeVar("SomeTopic", bound="Topic[Any]")

# The topics that have subscribers on this process, by class and then by subject.
_topics: defaultdict[type["Topic[Any]"], dict[Any, Any]] = defaultdict(dict)
_timers: dict[type["TimedTopic[Any]"], asyncio.Task[None]] = {}


class Subscriber(Socket):
    """A socket that follows one topic until it closes."""

    topic: "Topic[Any] | None" = None

    def subscribe(self, topic: SomeTopic, shown: object) -> SomeTopic:
        """Joins the open topic of the same subject, or else opens this one. Returns that topic.

        `shown` is the content of the socket's first frame, which is not sent again.
        """
        joined: SomeTopic = _topics[type(topic)].setdefault(topic.subject, topic)
        if joined is topic:
            topic.opened()
        self.topic, joined.subscribers[self] = joined, shown
        return joined

    def closed(self) -> None:
        if self.topic:
            self.topic.subscribers.pop(self, None)
            self.topic.close_if_unused()


class Topic(Generic[Subject]):
    """One subject and its subscribers. A subclass calls `publish` when the subject changes."""

    __slots__ = "subject", "subscribers"  # every idle player's game has a topic

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        # Each subscriber's socket, with the content that it was last sent.
        self.subscribers: dict[Any, object] = {}

    @classmethod
    def open_on(cls, subject: Subject) -> Self | None:
        """The topic of this subject, if any socket follows it."""
        found: Self | None = _topics[cls].get(subject)
        return found

    def opened(self) -> None:
        """Called as the first socket subscribes."""

    def closed(self) -> None:
        """Called once the last subscriber has gone."""

    def view_of(self, socket: Any) -> Hashable:
        """Which view of the subject a socket gets. By default, all get the same."""
        return None

    def content(self, view: Any) -> object:
        """What a view shows now. A socket is sent a frame only when this differs from its last."""
        raise NotImplementedError

    def message(self, content: Any) -> object:
        """The message that carries some content."""
        return content

    def publish(self, sender: object = None, among: Iterable[Any] | None = None) -> None:
        """Pushes each view, serialised once. A command's `sender` gets an answer instead."""
        contents: dict[Hashable, object] = {}
        frames: dict[Hashable, str] = {}
        for socket in self.subscribers if among is None else self.subscribers.keys() & among:
            view, shown = self.view_of(socket), self.subscribers[socket]
            if view not in contents:
                contents[view] = self.content(view)
            content = self.subscribers[socket] = contents[view]
            if socket is not sender and content is not shown and content != shown:
                if view not in frames:
                    frames[view] = as_frame(self.message(content))
                socket.push(frames[view])

    def close_if_unused(self) -> None:
        if not self.subscribers and _topics[type(self)].get(self.subject) is self:
            del _topics[type(self)][self.subject]
            self.closed()


class TimedTopic(Topic[Subject]):
    """A topic that a timer refreshes and then publishes. Each class has one timer."""

    refresh_seconds: ClassVar[float] = TICK_SECONDS

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self._refreshing: asyncio.Task[None] | None = None
        self._ticks = 0

    async def refresh(self) -> None:
        """Brings the topic up to date, so that `content` need not wait for anything."""
        raise NotImplementedError

    async def publish_in_slices(self, sockets_at_once: int, rest_seconds: float) -> None:
        """Publishes to a few sockets at a time, so that moves pass between a crowd's frames."""
        for number, some in enumerate(chunked(list(self.subscribers), sockets_at_once)):
            if number:
                await asyncio.sleep(rest_seconds)
            with current_share().charging():
                self.publish(among=some)

    @classmethod
    async def worth_refreshing(cls, due: Sequence[Self]) -> Iterable[Self]:
        """Lets a subclass find, with one query, which of its topics may have changed."""
        return due

    def opened(self) -> None:
        kind = type(self)
        if kind not in _timers or _timers[kind].done():
            _timers[kind] = in_background(kind._run_timer())

    def close_if_unused(self) -> None:
        if not self._refreshing:
            super().close_if_unused()

    @classmethod
    async def _run_timer(cls) -> None:
        while topics := _topics[cls]:
            await asyncio.sleep(TICK_SECONDS)
            due = [topic for topic in topics.values() if topic._tick()]
            try:
                for topic in await cls.worth_refreshing(due) if due else ():
                    # Each has a task, so that one caller's many topics hold up nobody else's.
                    topic._refreshing = asyncio.create_task(topic._refresh_in_turn())
            except Exception as error:
                logger.warning("Cannot check for changes to any %s: %r", cls.__name__, error)
                await asyncio.sleep(RETRY_SECONDS)

    def _tick(self) -> bool:
        """Whether a refresh is due. Counting from its own opening spreads topics over the ticks."""
        self._ticks += 1
        return not self._refreshing and not self._ticks % round(self.refresh_seconds / TICK_SECONDS)

    async def _refresh_in_turn(self) -> None:
        try:
            if self.subscribers:
                share = _thriftiest(self.subscribers)
                await share.turn(costs.SOCKETS.usual_seconds)
                with serving(SERVER, share):
                    await self.refresh()
                with share.charging():
                    self.publish()
        except REFUSABLE:
            pass  # while the database is down, the last frame stays up
        except Exception as error:
            logger.warning("Cannot refresh a %s: %r", type(self).__name__, error)
        finally:
            self._refreshing = None
            self.close_if_unused()


def _thriftiest(sockets: Iterable[Socket]) -> Share:
    """The share that pays for what these sockets watch together: the one least in debt."""
    return min({socket.share for socket in sockets}, key=Share.wait_seconds)
