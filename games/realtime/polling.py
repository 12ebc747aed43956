"""Sockets that show the answer to a query, and get it again whenever it changes.

Asking each second costs one query however many sockets watch. It sees every cause of change in
every process, such as a win, a ruling, a deletion or midnight.
"""

from collections.abc import Callable, Hashable
from typing import Any, TypeAlias

from games.realtime.socket import as_frame
from games.realtime.topics import Subscriber, TimedTopic
from games.store.threads import reading

Query: TypeAlias = tuple[Callable[..., object], tuple[Hashable, ...]]


class PollingSocket(Subscriber):
    """A subclass calls `follow` from `opened`."""

    async def follow(self, read: Callable[..., object], *arguments: Hashable) -> None:
        """Sends the message that `read(*arguments)` returns, now and after each change.

        Sockets that pass the same function and equal arguments share one topic.
        """
        topic = QueryTopic((read, arguments))
        await topic.refresh()
        await self.answer(as_frame(topic.latest))
        self.subscribe(topic, shown=topic.latest)

    async def received(self, data: bytes) -> None:
        await self.answer(as_frame({"type": "pong"}))


class QueryTopic(TimedTopic[Query]):
    refresh_seconds = 1
    latest: object = None

    async def refresh(self) -> None:
        read, arguments = self.subject
        # Keeping the old object while it is equal spares `publish` a comparison for each socket.
        if (message := await reading.run(read, *arguments)) != self.latest:
            self.latest = message

    def content(self, view: Any) -> object:
        return self.latest
