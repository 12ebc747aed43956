"""Closes the sockets of those who have signed out, or may no longer watch.

Such a change leaves a notice in the database, which every process looks for twice a second.
"""

import asyncio
import logging
from datetime import timedelta
from typing import Protocol

from django.utils import timezone

from accounts.access import changes_since
from accounts.fair_use.callers import in_background
from games.store.threads import reading

logger = logging.getLogger(__name__)

CHECK_SECONDS = 0.5
# Each check looks back this far: a notice is dated before its commit, and by another clock.
OVERLAP = timedelta(seconds=30)


class Guarded(Protocol):
    def concerns(self) -> set[int | None]: ...
    async def close_if_denied(self) -> None: ...


_sockets: set[Guarded] = set()
_due: set[Guarded] = set()
_checking: dict[Guarded, asyncio.Task[None]] = {}
_task: asyncio.Task[None] | None = None
_opening: set[Guarded] = set()  # sockets that do not yet know which players concern them
_missed_a_notice: set[Guarded] = set()


def watch(socket: Guarded) -> None:
    global _task
    _opening.add(socket)
    _task = _task or in_background(_keep_door())


def let_in(socket: Guarded) -> bool:
    """Notes that a socket has opened. True if it missed a notice, and must be checked again."""
    has_missed = socket in _missed_a_notice
    forget(socket)
    _sockets.add(socket)
    return has_missed


def forget(socket: Guarded) -> None:
    for sockets in _opening, _missed_a_notice, _sockets, _due:
        sockets.discard(socket)


async def _keep_door() -> None:
    since, seen = timezone.now(), dict[int, int]()
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        now = timezone.now()
        try:
            changes = await reading.run(changes_since, since - OVERLAP)
        except Exception as error:
            logger.warning("Cannot check who may stay connected: %s", error)
            continue
        if players := {player for notice, player in changes.items() if notice not in seen}:
            _due.update(each for each in _sockets if each.concerns() & players)
            _missed_a_notice.update(_opening)
        since, seen = now, changes
        # Each check has a task, so that one waiting for its address's turn holds up no other.
        for socket in _due - _checking.keys():
            _checking[socket] = asyncio.create_task(_check(socket))


async def _check(socket: Guarded) -> None:
    _due.discard(socket)
    try:
        await socket.close_if_denied()
    except Exception as error:
        logger.warning("Cannot check who may stay connected: %s", error)
        _due.update({socket} & _sockets)
    finally:
        del _checking[socket]
