"""Group commit: all the commands that arrive during one commit share the next."""

import asyncio
from collections.abc import Callable

from django.db import InterfaceError, OperationalError

from games.store.append import Change, append
from games.store.threads import writing


class Writer:
    def __init__(self, on_commit: Callable[[list[Change]], None]) -> None:
        self._on_commit = on_commit
        self._pending: list[tuple[Change, asyncio.Future[None]]] = []
        self._task: asyncio.Task[None] | None = None

    def write(self, change: Change) -> asyncio.Future[None]:
        """Done once the change is durable. Fails as `append` does, for this change alone."""
        done = asyncio.get_running_loop().create_future()
        self._pending.append((change, done))
        self._task = self._task or asyncio.create_task(self._drain())
        return done

    async def _drain(self) -> None:
        while self._pending:
            batch, self._pending = self._pending, []
            await self._commit(batch)
        self._task = None

    async def _commit(self, batch: list[tuple[Change, asyncio.Future[None]]]) -> None:
        changes = [change for change, _ in batch]
        try:
            await writing.run(append, changes)
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, OperationalError | InterfaceError):
                # Halving finds the change at fault in a few commits, and lets the rest through.
                await self._commit(batch[: len(batch) // 2])
                await self._commit(batch[len(batch) // 2 :])
                return
            for _, done in batch:
                if not done.cancelled():
                    done.set_exception(error)
        else:
            for _, done in batch:
                if not done.cancelled():
                    done.set_result(None)
            self._on_commit(changes)
