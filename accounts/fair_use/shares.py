"""Shares this process's time fairly between the addresses that want a lot of it.

Work is charged to a `Share`. One with credit goes ahead at once. One that has overspent waits
while it earns the debt back, out of the time that everyone else leaves spare.
"""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

# Addresses in debt may keep the process this busy, as a part of one core. The rest is for moves.
BUSIEST = 0.55
# They get at least this part of a core, however busy the process is.
LEAST_SPARE = 0.2
MEASURED_EVERY_SECONDS = 0.25
# A wait is worked out again this often, since the spare time and its claimants change.
SHORTEST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 0.001, 0.05
RIGHT_OF_WAY_SECONDS = 0.01


class _SpareTime:
    """The part of a core that the waiting shares divide. It shrinks while the process is busy."""

    def __init__(self) -> None:
        self.waiting: Counter[str] = Counter()  # how many shares of each address
        self._part = BUSIEST
        self._measured = time.monotonic(), time.process_time()

    def part_for(self, address: str, now: float) -> float:
        since, used_then = self._measured
        if now - since > MEASURED_EVERY_SECONDS:
            self._measured = now, time.process_time()
            is_too_busy = self._measured[1] - used_then > BUSIEST * (now - since)
            self._part = min(max(self._part * (0.8 if is_too_busy else 1.2), LEAST_SPARE), BUSIEST)
        own = self.waiting[address]
        return self._part / (len(self.waiting) + (not own)) / max(own, 1)


class _RightOfWay:
    """Pauses the queues while a move is under way, since a move takes several rounds of the loop.

    On a server where some move is always under way, the queues pause for half of the time.
    """

    def __init__(self) -> None:
        self._moves, self._since = 0, 0.0

    def __enter__(self) -> None:
        if not self._moves:
            self._since = time.monotonic()
        self._moves += 1

    def __exit__(self, *exception: object) -> None:
        self._moves -= 1

    def is_given(self) -> bool:
        periods = (time.monotonic() - self._since) // RIGHT_OF_WAY_SECONDS
        return bool(self._moves) and periods % 2 == 0


_spare, _right_of_way = _SpareTime(), _RightOfWay()


class Share:
    """An address's credit of processor time for one kind of work.

    Any thread may charge it. Everything else is for the event loop.
    """

    def __init__(self, address: str, most_credit: float) -> None:
        self._address = address
        self._credit = self._most_credit = most_credit
        self._earned_until = time.monotonic()
        self._queue: deque[tuple[float, Callable[[], object]]] = deque()

    def wait_seconds(self) -> float:
        """Returns about how long the share needs to get out of debt."""
        now = time.monotonic()
        part = _spare.part_for(self._address, now)
        earned = min((now - self._earned_until) * part, self._most_credit - self._credit)
        self._credit += earned
        self._earned_until = now
        return max(0, -self._credit / part)

    def charge(self, seconds: float) -> None:
        """Takes seconds from the credit. A negative amount gives back part of an estimate."""
        self._credit -= seconds

    def charging(self) -> AbstractContextManager[None]:
        """Charges the processor time that this thread spends inside the block."""
        return self._timing() if self._address else nullcontext()

    @contextmanager
    def _timing(self) -> Iterator[None]:
        started = time.thread_time()
        try:
            yield
        finally:
            self.charge(time.thread_time() - started)

    def ahead_of_queues(self) -> AbstractContextManager[None]:
        """Pauses all queues for a move, unless this share has work in a queue itself."""
        return nullcontext() if self._queue else _right_of_way

    async def turn(self, estimate: float = 0) -> None:
        """Waits until there is credit, and charges `estimate` for the work that follows."""
        if not self.wait_seconds():
            self.charge(estimate)
            return
        has_come = asyncio.Event()
        self.on_turn(has_come.set, estimate)
        await has_come.wait()

    def on_turn(self, go: Callable[[], object], estimate: float = 0) -> None:
        self._queue.append((estimate, go))
        if len(self._queue) == 1:
            _spare.waiting[self._address] += 1
            asyncio.get_event_loop().call_soon(self._let_one_in)

    def _let_one_in(self) -> None:
        """Starts one waiting job in each round of the event loop, so other addresses go between."""
        loop = asyncio.get_event_loop()
        if (wait := self.wait_seconds()) or _right_of_way.is_given():
            wait = min(max(wait, SHORTEST_WAIT_SECONDS), LONGEST_WAIT_SECONDS)
            loop.call_later(wait, self._let_one_in)
            return
        estimate, go = self._queue.popleft()
        self.charge(estimate)
        if self._queue:
            loop.call_soon(self._let_one_in)
        else:
            _spare.waiting -= Counter([self._address])
        go()


class Unlimited(Share):
    """A share that never waits, for the server's own work and for when the limits are off."""

    def __init__(self) -> None:
        super().__init__("", 0)

    def wait_seconds(self) -> float:
        return 0
