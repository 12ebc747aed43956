"""Adds up the studies of a player's latest games. Nothing here names a game or a deal."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from statistics import fmean

from more_itertools import divide, unique_everseen
from msgspec import Struct

from games.domain.difficulties import DIFFICULTIES, WITH_CELLS
from games.rules.board import CELLS
from training.insights.batches import unbatched, whole_batches
from training.insights.latest import Ending, LatestGame, ask_for_studies
from training.insights.trends import Sample, Trend, trend
from training.puzzles.making.themes import GENERAL_THEME
from training.puzzles.puzzle import THEMES

# The general theme is true of every puzzle, so it would tell a player nothing.
NAMED_THEMES = THEMES.keys() - {GENERAL_THEME}
FEWEST_WINS_FOR_PAR = 5
WINS_A_STRETCH, MOST_STRETCHES = 5, 5
# A deal with four cells is grouped by its rating, where the rated difficulties divide.
RATING_STEPS = 44, 62
RATING_GROUPS = {
    "gentle": "Rated under 44",
    "ordinary": "Rated 44 to 62",
    "tough": "Rated 62 and up",
}
GROUPS = RATING_GROUPS | {
    "unrated": "Unrated",
    "3-cells": "Three cells",
    **{f"{each.cells}-cells": each.label for each in reversed(WITH_CELLS[:3])},
}
ENDINGS = {
    Ending.MISTAKE: "A fatal move",
    Ending.GAVE_UP: "Given up too soon",
    Ending.UNWINNABLE: "Never winnable",
    Ending.UNDECIDED: "Too hard to tell",
}
# The last move of each stage but the last.
STAGE_ENDS = 10, 25
STAGES = {"opening": "Moves 1 to 10", "middle": "Moves 11 to 25", "late": "After move 25"}


class WinRate(Struct):
    key: str
    label: str
    played: int
    won: int


class Winning(Struct):
    """Each deal counts once, by its earliest game here. A win counts only if it had no hint."""

    played: int
    won: int
    groups: list[WinRate]
    trend: Trend | None


class ParStretch(Struct):
    wins: int
    over_par: float


class Economy(Struct):
    """The average moves over par in those wins. `stretches` divides them up, oldest first."""

    wins: int
    over_par: float
    stretches: list[ParStretch]
    trend: Trend | None


class Tally(Struct):
    key: str
    label: str
    count: int


class Losing(Struct):
    """Losses are counted five at a time, and `uncounted` ones wait for that.

    `stages` and `themes` divide up the fatal moves. The trends are of shares of all losses.
    """

    counted: int
    uncounted: int
    endings: list[Tally]
    stages: list[Tally]
    themes: list[Tally]
    giving_up_trend: Trend | None
    opening_trend: Trend | None


class Insights(Struct):
    """`waiting` games are being studied, and `put_off` ones must wait for a contest or a limit."""

    studied: int
    waiting: int
    put_off: int
    winning: Winning
    economy: Economy | None
    losing: Losing


def insights_of(player_id: int) -> Insights:
    """Reports on what has been studied, and asks the worker for the rest."""
    return report(ask_for_studies(player_id))


def report(games: Sequence[LatestGame]) -> Insights:
    studied = [game for game in games if game.is_studied]
    waiting = sum(game.is_waiting for game in games)
    firsts = list(unique_everseen(studied, key=lambda game: game.layout))
    return Insights(
        studied=len(studied),
        waiting=waiting,
        put_off=len(games) - len(studied) - waiting,
        winning=_winning(firsts),
        economy=_economy(firsts),
        losing=_losing(studied),
    )


def _winning(games: Sequence[LatestGame]) -> Winning:
    played = Counter(map(_group, games))
    won = Counter(_group(game) for game in games if _is_own_win(game))
    groups = [WinRate(key, GROUPS[key], played[key], won[key]) for key in GROUPS if played[key]]
    return Winning(len(games), won.total(), groups, _trend(games, _is_own_win))


def _economy(games: Sequence[LatestGame]) -> Economy | None:
    wins = [game for game in games if _is_own_win(game) and game.over_par is not None]
    if len(wins) < FEWEST_WINS_FOR_PAR:
        return None
    parts = map(list, divide(min(len(wins) // WINS_A_STRETCH, MOST_STRETCHES), wins))
    stretches = [ParStretch(len(part), _average_over_par(part)) for part in parts]
    return Economy(len(wins), _average_over_par(wins), stretches, _trend(wins, _over_par))


def _losing(games: Sequence[LatestGame]) -> Losing:
    batches = whole_batches(games)
    losses = list(chain.from_iterable(batches))
    fatal_moves = [game.fatal_move for game in losses if game.fatal_move]
    stages = Counter(list(STAGES)[bisect_left(STAGE_ENDS, move)] for move in fatal_moves)
    endings = Counter(game.ending for game in losses)
    themes = Counter(game.theme for game in losses if game.theme and game.theme in NAMED_THEMES)
    return Losing(
        counted=len(losses),
        uncounted=len(unbatched(games)),
        endings=[Tally(key.value, ENDINGS[key], endings[key]) for key in ENDINGS if endings[key]],
        stages=[Tally(key, STAGES[key], stages[key]) for key in STAGES if stages],
        themes=[Tally(key, THEMES[key].title, count) for key, count in themes.most_common()],
        giving_up_trend=_trend_of_losses(batches, lambda game: game.ending == Ending.GAVE_UP),
        opening_trend=_trend_of_losses(batches, _was_lost_in_the_opening),
    )


def _group(game: LatestGame) -> str:
    if (cells := DIFFICULTIES[game.difficulty].cells) < len(CELLS):
        return f"{cells}-cells"
    if game.rating is None:
        return "unrated"
    return list(RATING_GROUPS)[bisect_right(RATING_STEPS, game.rating)]


def _trend(games: Sequence[LatestGame], figure: Callable[[LatestGame], float]) -> Trend | None:
    # Solo games may be undone freely, so they are compared only with each other.
    samples: list[Sample] = [((_group(game), game.origin), figure(game)) for game in games]
    return trend(*divide(2, samples))


def _trend_of_losses(
    batches: Sequence[Sequence[LatestGame]], figure: Callable[[LatestGame], float]
) -> Trend | None:
    """Compares whole batches, as games of one kind, so that it tells nothing of a single game."""
    halves = map(chain.from_iterable, divide(2, batches))
    return trend(*([(None, figure(game)) for game in half] for half in halves))


def _was_lost_in_the_opening(game: LatestGame) -> bool:
    return bool(game.fatal_move and game.fatal_move <= STAGE_ENDS[0])


def _is_own_win(game: LatestGame) -> bool:
    return game.ending == Ending.WON and not game.hinted


def _over_par(game: LatestGame) -> float:
    return game.over_par or 0


def _average_over_par(wins: Sequence[LatestGame]) -> float:
    return round(fmean(map(_over_par, wins)), 1)
