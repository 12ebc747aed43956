"""Group commit: all the commands that arrive during one commit share the next."""

import asyncio
import time
from collections.abc import Callable

from prometheus_client import Counter, Histogram

from accounts.fair_use.callers import in_background
from games.domain.events import Moved
from games.store import giving_way
from games.store.append import Change, append
from games.store.threads import DATABASE_FAILURES, DatabaseThread, slow_writing, writing

# These metrics are updated once a batch, so they add almost nothing to a move.
_MOVES = Counter("freecell_moves", "Moves that players made, once committed")
_COMMANDS = Counter("freecell_commands", "Commands of every kind, once committed")
_FAILURES = Counter("freecell_commit_failures", "Commands that met a conflict or a failed database")
_SECONDS = Histogram(
    "freecell_commit_seconds",
    "Time to commit one batch",
    buckets=(0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 1, 5),
)


class Writer:
    def __init__(self, on_commit: Callable[[list[Change]], None]) -> None:
        self._queues = {thread: _Queue(thread, on_commit) for thread in (writing, slow_writing)}

    def write(self, change: Change) -> asyncio.Future[None]:
        """Queues a change, and returns a future that is done once the change is on disk.

        The future fails as `append` does, but never because of another change in the batch.
        """
        return self._queues[slow_writing if change.state.outcome else writing].add(change)


class _Queue:
    def __init__(self, thread: DatabaseThread, on_commit: Callable[[list[Change]], None]) -> None:
        self._thread, self._on_commit = thread, on_commit
        self._pending: list[tuple[Change, asyncio.Future[None]]] = []
        self._task: asyncio.Task[None] | None = None

    def add(self, change: Change) -> asyncio.Future[None]:
        done = asyncio.get_running_loop().create_future()
        self._pending.append((change, done))
        giving_way.moves_are_waiting()
        self._task = self._task or in_background(self._drain())
        return done

    async def _drain(self) -> None:
        while self._pending:
            batch, self._pending = self._pending, []
            await self._commit(batch)
            # This comes after the callbacks that send the answers.
            asyncio.get_running_loop().call_soon(self._let_others_go)
        self._task = None

    def _let_others_go(self) -> None:
        giving_way.moves_were_answered(more_are_waiting=bool(self._task))

    async def _commit(self, batch: list[tuple[Change, asyncio.Future[None]]]) -> None:
        changes = [change for change, _ in batch]
        started = time.perf_counter()
        try:
            await self._thread.run(append, changes)
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, DATABASE_FAILURES):
                # Halving finds the change at fault in a few commits, and lets the rest through.
                await self._commit(batch[: len(batch) // 2])
                await self._commit(batch[len(batch) // 2 :])
                return
            _FAILURES.inc(len(batch))
            for _, done in batch:
                if not done.cancelled():
                    done.set_exception(error)
        else:
            for _, done in batch:
                if not done.cancelled():
                    done.set_result(None)
            self._on_commit(changes)
            _SECONDS.observe(time.perf_counter() - started)
            _COMMANDS.inc(len(changes))
            _MOVES.inc(sum(map(_has_move, changes)))


def _has_move(change: Change) -> bool:
    # A move on a paused game comes after the event that resumes it.
    return any(type(record.event) is Moved for record in change.records[:2])
