"""A whole stream made at once, for a game that begins with moves already played."""

from collections.abc import Iterable

from msgspec.structs import replace

from games.domain.commands import Chained, Command
from games.domain.decide import decide
from games.domain.events import Dealt, Record
from games.domain.evolve import fold
from games.domain.state import MOST_EVENTS
from games.rules.errors import BadInput, Refusal


def scripted(dealt: Dealt, start: int, commands: Iterable[tuple[int, Command]]) -> list[Record]:
    """Each command comes with its time, and follows the one before. Raises `BadInput`."""
    records = [Record(1, start, dealt)]
    # A command's clock is bounded by the game's age, which here is the script's own.
    state = replace(fold(records), started_at=start)
    for at, command in commands:
        if state.outcome:
            break
        if isinstance(command, Chained):
            command = replace(command, after=state.head)
        try:
            news = decide(state, command, at)
        except Refusal as refusal:
            message = f"Event {state.version + 1} cannot be played. {refusal.message}"
            raise BadInput("bad_import", message) from refusal
        records += news
        if len(records) > MOST_EVENTS:
            raise BadInput("bad_import", f"A game may have at most {MOST_EVENTS:,} events.")
        state = fold(news, state)
    return records
