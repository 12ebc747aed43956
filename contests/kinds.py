"""The kinds of contest, with one object for each that says how it differs from the others.

Other code asks `contest.traits` for a property, and does not compare a kind's name.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal, TypeAlias

KindKey: TypeAlias = Literal["daily", "friend", "portal", "race", "tournament"]
# The kinds that a player may make.
HostedKindKey: TypeAlias = Literal["friend", "portal", "race"]

FEWEST_MOVES = "moves", "elapsed_ms"
# Where everyone's clock starts together, the times give the order of finishing.
FIRST_TO_FINISH = "elapsed_ms", "moves"


@dataclass(frozen=True, kw_only=True)
class Kind:
    key: KindKey
    # What the pages call a contest of this kind.
    noun: str = "contest"
    # How long it takes entries, unless its host chooses a closing time.
    usually_open: timedelta = timedelta(days=7)
    # How long after the close an attempt that has begun may still be finished.
    grace: timedelta = timedelta(hours=1)
    # The fields of `Result` that rank the wins, lowest first.
    order: tuple[str, ...] = FEWEST_MOVES
    # Entrants gather in a lobby and start on one clock. The contest ends with the last of them.
    has_lobby: bool = False
    # The deal's number, exports and others' games stay hidden until the end, even from finishers.
    # Strangers need this, because anyone can finish by giving up as a guest.
    withholds_games: bool = False
    # Wins are ranked as on a leaderboard: no guests, and a very fast win waits for a moderator.
    is_moderated: bool = False
    # The contest is named by its day, and is listed in the calendar instead of a player's own list.
    is_on_calendar: bool = False
    # An entry may carry the host's own name for the entrant.
    takes_references: bool = False

    @property
    def first_to_finish_wins(self) -> bool:
        return self.order == FIRST_TO_FINISH


DAILY = Kind(
    key="daily",
    usually_open=timedelta(days=1),
    withholds_games=True,
    is_moderated=True,
    is_on_calendar=True,
)
FRIEND = Kind(key="friend", noun="challenge", takes_references=True)
PORTAL = Kind(key="portal", withholds_games=True, takes_references=True)
RACE = Kind(
    key="race",
    noun="race",
    usually_open=timedelta(days=1),
    grace=timedelta(),
    order=FIRST_TO_FINISH,
    has_lobby=True,
)
# One deal of a tournament. It is entered, shown and closed only through its tournament.
TOURNAMENT = Kind(key="tournament", noun="tournament", grace=timedelta(), withholds_games=True)

KINDS: dict[str, Kind] = {kind.key: kind for kind in (DAILY, FRIEND, PORTAL, RACE, TOURNAMENT)}
LONGEST_GRACE = max(kind.grace for kind in KINDS.values())


def keys_where(test: Callable[[Kind], bool]) -> list[str]:
    """The keys of the kinds that pass a test, for a query's `kind__in`."""
    return [key for key, kind in KINDS.items() if test(kind)]


def default_kind(*, has_token: bool) -> Kind:
    """The kind of a new contest whose maker names none."""
    return PORTAL if has_token else FRIEND
