"""Reads a player's skill, and the tries that it came from."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from msgspec import Struct

from games.domain.judging import Estimate, PuzzleResult
from games.store.prepared import prepared
from leaderboard.ranking import ROWS_A_PAGE
from training.models import PuzzleGame, PuzzleOutcome
from training.puzzles.glicko import NEW_PLAYER

# A skill is settled after this many puzzles, while its deviation is no more than this.
SETTLED_PUZZLES, SETTLED_DEVIATION = 20, 100


class Skill(Struct):
    """`puzzles` counts first tries. `game` is the rated puzzle that waits for you, if any."""

    skill: int
    deviation: int
    puzzles: int
    solved: int
    settled: bool
    game: str | None


class Try(Struct):
    """A try that has ended. Only one that counted has `skill`, which is that after it."""

    game: str
    puzzle: str
    theme: str
    rating: int
    own: bool
    result: PuzzleResult
    started_at: datetime
    skill: int | None
    change: int | None


def counted_outcomes(player_id: int) -> QuerySet[PuzzleOutcome]:
    """The steps of a player's skill, first to last."""
    theirs = {"game__puzzle_game__player": player_id, "game__puzzle_game__counts__in": [True]}
    return PuzzleOutcome.objects.filter(**theirs).order_by("game__puzzle_game__pk")


def estimate_of(player_id: int) -> Estimate:
    latest = counted_outcomes(player_id).reverse().values_list("skill", "deviation", "volatility")
    return next((Estimate(*row) for row in latest[:1]), NEW_PLAYER)


def is_settled(estimate: Estimate, puzzles: int) -> bool:
    return puzzles >= SETTLED_PUZZLES and estimate.deviation <= SETTLED_DEVIATION


def skill_of(player_id: int) -> Skill:
    estimate = estimate_of(player_id)
    results = list(counted_outcomes(player_id).values_list("solved", flat=True))
    waiting = open_rated_try(player_id)
    return Skill(
        round(estimate.value),
        round(estimate.deviation),
        len(results),
        sum(results),
        is_settled(estimate, len(results)),
        waiting[0] if waiting else None,
    )


def open_rated_try(player_id: int) -> tuple[str, str] | None:
    """The game and the puzzle of the player's open rated try. Only their latest can be open."""
    rows = _latest_counted(player_id)
    return next(((game, puzzle) for game, puzzle, outcome in rows if outcome == ""), None)


@prepared
def _latest_counted(player_id: int) -> QuerySet[Any, Any]:
    # `counts=True` would compile to a bare column, for which SQLite does not use the index.
    theirs = PuzzleGame.objects.filter(player=player_id, counts__in=[True]).order_by("-pk")
    return theirs.values_list("game", "puzzle", "game__summary__outcome")[:1]


def is_demoted(game_id: str) -> bool:
    return PuzzleGame.objects.filter(game=game_id, counts=False).exists()


def ended_tries(games: QuerySet[PuzzleGame]) -> QuerySet[PuzzleGame]:
    ended = games.filter(game__summary__outcome__gt="").defer("puzzle__data")
    return ended.select_related("puzzle", "game__summary", "game__puzzle_outcome")


def tries_of(player_id: int, start: int = 0) -> tuple[list[Try], bool]:
    """A page of the player's tries, latest first, and whether there are more."""
    theirs = ended_tries(PuzzleGame.objects.filter(player=player_id)).order_by("-pk")
    tries = [described(each) for each in theirs[start : start + ROWS_A_PAGE + 1]]
    return tries[:ROWS_A_PAGE], len(tries) > ROWS_A_PAGE


def described(played: PuzzleGame) -> Try:
    assert played.game
    game, puzzle = played.game, played.puzzle
    outcome = game.puzzle_outcome if played.counts else None
    return Try(
        game.pk,
        puzzle.pk,
        puzzle.theme,
        round(puzzle.rating),
        bool(puzzle.owner_id),
        "solved" if game.summary.outcome == "won" else "failed",
        game.summary.started_at,
        round(outcome.skill) if outcome else None,
        round(outcome.skill) - round(outcome.skill_before) if outcome else None,
    )
