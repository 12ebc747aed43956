"""What this process keeps for each address: its queues, its shares of time, and its memory."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import (
    AbstractAsyncContextManager,
    ExitStack,
    asynccontextmanager,
    contextmanager,
    nullcontext,
)
from contextvars import Context, ContextVar
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache
from django.conf import settings

from accounts.fair_use import limits
from accounts.fair_use.addresses import subscriber
from accounts.fair_use.costs import Cost
from accounts.fair_use.shares import Share, Unlimited

T = TypeVar("T")

LEAD_SECONDS = 0.08

_UNLIMITED = Unlimited()


class Caller:
    """All the visitors at one address. The caller with no address is the server, with no limits."""

    def __init__(self, address: str = "") -> None:
        self.address = address
        self._shares: dict[Cost, Share] = {}
        self._places: dict[object, asyncio.Semaphore] = {}
        self._leads: defaultdict[Cost, asyncio.Lock] = defaultdict(asyncio.Lock)

    def share(self, cost: Cost) -> Share:
        if not self.address:
            return _UNLIMITED
        if cost not in self._shares:
            self._shares[cost] = Share(self.address, cost.most_credit)
        return self._shares[cost]

    def place(self, queue: object, at_once: int = 1) -> AbstractAsyncContextManager[Any]:
        """Waits for one of this address's `at_once` places in a queue."""
        if not self.address:
            return nullcontext()
        if queue not in self._places:
            self._places[queue] = asyncio.Semaphore(at_once)
        return self._places[queue]

    @asynccontextmanager
    async def lead(self, cost: Cost) -> AsyncIterator[None]:
        """Runs the address's requests of one kind one after another, unless one is slow.

        Every extra busy thread slows moves. But a slow request may only be waiting for something,
        so the next one starts after `LEAD_SECONDS` anyway.
        """
        with ExitStack() as leading:
            if self.address:
                await self._leads[cost].acquire()
                leading.callback(self._leads[cost].release)
                timer = asyncio.get_running_loop().call_later(LEAD_SECONDS, leading.close)
                leading.callback(timer.cancel)
            yield


SERVER = Caller()

_known: WeakValueDictionary[str, Caller] = WeakValueDictionary()
# Callers are kept for a minute, so that hanging up does not clear an address's debts.
_recent: TTLCache[str, Caller] = TTLCache(10_000, ttl=60)
_serving: ContextVar[tuple[Caller, Share]] = ContextVar("serving", default=(SERVER, _UNLIMITED))


def caller_at(ip: str) -> Caller:
    if not settings.RATE_LIMITS_ON:
        return SERVER
    address = subscriber(ip) or "unknown"
    caller = _recent[address] = _known.get(address) or _known.setdefault(address, Caller(address))
    return caller


def caller_of(scope: Any) -> Caller:
    return caller_at((scope.get("client") or [""])[0])


@contextmanager
def serving(caller: Caller, share: Share) -> Iterator[None]:
    """Charges the work inside the block to this caller, with any task or thread that it starts."""
    token = _serving.set((caller, share))
    try:
        yield
    finally:
        _serving.reset(token)


def in_background(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """Starts a task that serves everyone, so it neither waits for a caller's turn nor keeps one."""
    return asyncio.create_task(work, context=Context())


def current_caller() -> Caller:
    return _serving.get()[0]


def current_share() -> Share:
    return _serving.get()[1]


class Memory:
    """The memory that one connection, request or socket holds, out of its address's quota."""

    def __init__(self, caller: Caller) -> None:
        self._address = caller.address
        self._size = 0

    def resize(self, size: int) -> bool:
        """Sets how many bytes are held, or returns False if there is no room. End with 0."""
        if not self._address:
            return True
        if size > self._size:
            if not limits.MEMORY.take(self._address, size - self._size):
                return False
        elif size < self._size:
            limits.MEMORY.give_back(self._address, self._size - size)
        self._size = size
        return True
