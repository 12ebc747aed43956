"""The commands of an upload, decided a few at a time."""

from collections import deque
from collections.abc import Callable, Container

from msgspec.structs import replace

from games.domain.events import Record, Won
from games.domain.evolve import fold
from games.domain.state import State
from games.domain.uploads import TimedCommand, still_to_play
from games.rules.errors import Refusal
from games.store.times import now_ms

# About so many commands or events are decided at once, which takes a millisecond or two.
PIECE = 25


class Backlog:
    """An upload's commands. `times` has the time for each id, unless the server's clock is kept."""

    def __init__(self, commands: list[TimedCommand], times: dict[str, int]) -> None:
        self._commands, self._times = commands, times
        self._waiting: deque[TimedCommand] = deque()
        self._version = 0  # the game's version that `_waiting` follows on from

    @property
    def next_id(self) -> str:
        return self._waiting[0].id

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def next_piece(
        self,
        state: State,
        stored_ids: Container[str | None],
        decide: Callable[[State, TimedCommand, int], list[Record]],
    ) -> list[Record]:
        """The events of the next few commands. Raises `Refusal` if the first is refused."""
        if state.version != self._version:  # another writer has added to the game
            self._waiting = deque(still_to_play(self._commands, stored_ids, state.head))
            self._version = state.version
        now = now_ms()
        records: list[Record] = []
        for _ in range(min(PIECE, len(self._waiting))):
            command = self._waiting[0]
            try:
                news = decide(state, command, self._times.get(command.id, now))
            except Refusal:
                if records:
                    break
                raise
            self._waiting.popleft()
            state, records = fold(news, state), records + news
            if len(records) >= PIECE:
                break
        if self._times and records and state.outcome == "won":
            records[-1] = replace(records[-1], event=Won(uploaded_at=now))
        self._version = state.version
        return records

    def start_again(self) -> None:
        """Call it when a piece was not stored."""
        self._version = 0
