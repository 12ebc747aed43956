"""Defines which leaderboards exist, and how each one orders its wins."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, time, timedelta
from typing import Literal, TypeAlias

from msgspec import Struct, convert

from games.domain.difficulties import DIFFICULTIES, Difficulty, difficulty_named
from games.domain.score import SCORING
from games.rules.deals import parse_deal_number
from games.rules.errors import BadInput

Metric: TypeAlias = Literal["score", "moves", "time"]
Period: TypeAlias = Literal["today", "week", "all"]
# The filter on a leaderboard: wins without help, those that were also first tries, or every win.
Wins: TypeAlias = Literal["clean", "first", "all"]

TIE_BREAKS: dict[Metric, str] = {
    "score": "Highest score, then the shorter time, then the earlier finish.",
    "moves": "Fewest moves, then the shorter time, then the earlier finish.",
    "time": "Shortest time, then the fewer moves, then the earlier finish.",
}


def metrics_of(difficulty: Difficulty) -> tuple[Metric, ...]:
    return ("moves", "time") if difficulty.rated else ("score",)


def sort_key(metric: Metric, moves: int, elapsed_ms: int, score: int | None) -> int:
    """Packs a win's figure and its tie-break into one number, where lower is better.

    A rank is then a count over one range of an index.
    """
    if metric == "time":
        return elapsed_ms << 22 | moves
    return (moves if metric == "moves" else SCORING["start"] - (score or 0)) << 40 | elapsed_ms


class Leaderboard(Struct, frozen=True):
    """One leaderboard: a difficulty, the figure that it ranks by, and a period or a deal."""

    difficulty: str
    by: Metric
    period: Period = "all"
    deal: int | None = None

    def span(self, moment: datetime) -> tuple[datetime, datetime] | None:
        """Returns the start and end of the UTC day or week of `moment`. Weeks begin on Monday."""
        if self.period == "all":
            return None
        midnight = datetime.combine(moment.astimezone(UTC), time(), UTC)
        if self.period == "today":
            return midnight, midnight + timedelta(days=1)
        monday = midnight - timedelta(days=midnight.weekday())
        return monday, monday + timedelta(weeks=1)

    def name(self, moment: datetime) -> str:
        """Returns the name under which the rows are stored, for the day or week of `moment`."""
        span = self.span(moment)
        scope = f"{self.period} {span[0]:%Y%m%d}" if span else self.deal or ""
        return f"{self.difficulty} {self.by} {scope}".rstrip()


def is_of_a_deal(name: str) -> bool:
    """Says whether a stored name is that of one deal's leaderboard.

    >>> is_of_a_deal("easy score 617"), is_of_a_deal("easy score week 20270104")
    (True, False)
    """
    return name.count(" ") == 2


def leaderboards_of_win(difficulty: str, deal: int | None) -> Iterator[Leaderboard]:
    for metric in metrics_of(DIFFICULTIES[difficulty]):
        yield from (Leaderboard(difficulty, metric, period) for period in ("today", "week", "all"))
        if deal:
            yield Leaderboard(difficulty, metric, deal=deal)


class _Query(Struct):
    wins: Wins = "clean"
    by: Metric | None = None
    period: Period = "all"
    deal: str | None = None


def chosen_leaderboard(difficulty_text: str, query: Mapping[str, str]) -> tuple[Leaderboard, Wins]:
    """Reads a leaderboard and its filter from a query string. An empty value means the default."""
    difficulty = difficulty_named(difficulty_text)
    asked = convert({name: value.lower() for name, value in query.items() if value}, _Query)
    metrics = metrics_of(difficulty)
    if asked.by and asked.by not in metrics:
        raise BadInput("bad_request", f"{difficulty.label} is ranked by {' or '.join(metrics)}.")
    if asked.deal and asked.period != "all":
        raise BadInput("bad_request", "A deal's leaderboard is for all time. Leave out the period.")
    deal = parse_deal_number(asked.deal) if asked.deal else None
    return Leaderboard(difficulty.key, asked.by or metrics[0], asked.period, deal), asked.wins
