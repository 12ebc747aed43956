"""Closes the sockets of those who have signed out, or may no longer watch."""

import asyncio
import logging
from datetime import timedelta
from typing import Protocol

from django.utils import timezone

from accounts.access import changes_since
from games.store.threads import reading

logger = logging.getLogger(__name__)

CHECK_SECONDS = 0.5
# A notice is dated before its commit, and by another machine's clock.
OVERLAP = timedelta(seconds=30)


class Guarded(Protocol):
    def concerns(self) -> set[int | None]: ...
    async def close_if_denied(self) -> None: ...


_sockets: set[Guarded] = set()
_task: asyncio.Task[None] | None = None


def watch(socket: Guarded) -> None:
    global _task
    _sockets.add(socket)
    _task = _task or asyncio.create_task(_keep_door())


def forget(socket: Guarded) -> None:
    _sockets.discard(socket)


async def _keep_door() -> None:
    since, seen = timezone.now(), dict[int, int]()
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        now = timezone.now()
        try:
            changes = await reading.run(changes_since, since - OVERLAP)
            if players := {player for notice, player in changes.items() if notice not in seen}:
                for socket in [each for each in _sockets if each.concerns() & players]:
                    await socket.close_if_denied()
        except Exception as error:
            logger.warning("Cannot check who may stay connected: %s", error)
        else:
            since, seen = now, changes
