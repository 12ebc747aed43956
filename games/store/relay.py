"""Tells the other server processes which games have moved on, and whose searches to cancel.

Only versions travel. The events are read from the database, so a lost message costs time alone.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from typing import Any

from channels.layers import get_channel_layer
from redis import RedisError

from accounts.fair_use.callers import in_background
from games.store.append import Change
from games.store.times import now_ms

logger = logging.getLogger(__name__)

GROUP = "games"
UNREACHABLE = (RedisError, OSError)
RETRY_SECONDS = 1


def _is_unexpected(record: logging.LogRecord) -> bool:
    """Replaces the traceback that the channel layer logs each second without Redis by one line."""
    error = record.exc_info and record.exc_info[1]
    if isinstance(error, UNREACHABLE):
        logger.warning("Cannot reach Redis: %s", error)
        return False
    return True


logging.getLogger("channels_redis.pubsub").addFilter(_is_unexpected)


class Relay:
    def __init__(self) -> None:
        self._layer = get_channel_layer()
        self._unsent: dict[str, int] = {}
        self._task: asyncio.Task[None] | None = None

    def announce(self, changes: list[Change]) -> None:
        if self._layer:
            self._unsent.update((change.game_id, change.state.version) for change in changes)
            self._task = self._task or in_background(self._send())

    async def cancel_searches(self, game_id: str) -> None:
        """Tells every process to cancel the game's searches. Raises one of `UNREACHABLE`."""
        if self._layer:
            message = {"type": "cancel", "game": game_id, "at": now_ms()}
            await self._layer.group_send(GROUP, message)

    async def _send(self) -> None:
        while self._unsent:
            versions, self._unsent = self._unsent, {}
            try:
                await self._layer.group_send(GROUP, {"type": "moved", "versions": versions})
            except UNREACHABLE as error:
                logger.warning("Cannot reach Redis: %s", error)
                await asyncio.sleep(RETRY_SECONDS)
        self._task = None

    async def announcements(self) -> AsyncIterator[dict[str, Any]]:
        """Yields every process's messages, including this one's. Without Redis it ends at once."""
        while self._layer:
            try:
                channel = await self._layer.new_channel()
                await self._layer.group_add(GROUP, channel)
            except UNREACHABLE:
                await self._layer.flush()
                await asyncio.sleep(RETRY_SECONDS)
                continue
            # Once subscribed, the layer reconnects by itself.
            while True:
                yield await self._layer.receive(channel)
