"""Keeps each puzzle's rating, which is folded from its rated tries in the order that they ended."""

from datetime import datetime
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef

from games.domain.judging import Estimate
from games.store.threads import write_between_moves
from training.models import PuzzleOutcome, StoredPuzzle
from training.puzzles.glicko import NEW_PLAYER, after_try, puzzle_at


class Rated(NamedTuple):
    """A puzzle's rating after some tries."""

    estimate: Estimate
    tries: int = 0
    last_tried_at: datetime | None = None


def update_one() -> bool:
    """The worker's step: brings one puzzle's rating up to date. False if all were."""
    if not (puzzle := StoredPuzzle.objects.filter(is_stale=True).defer("data").first()):
        return False
    rated = _with_later_tries(puzzle.pk, _stored(puzzle))
    # The counts differ if a try was deleted, or was committed after one that ended later.
    if rated.tries != PuzzleOutcome.objects.filter(puzzle=puzzle.pk).count():
        rated = _afresh(puzzle)
    write_between_moves(partial(_store, puzzle, rated))
    return True


def audit_ratings(*, repair: bool) -> list[str]:
    """A sentence for each puzzle whose rating is not what its tries give. `repair` mends it."""
    is_tried = Exists(PuzzleOutcome.objects.filter(puzzle=OuterRef("pk")))
    current = StoredPuzzle.objects.filter(is_stale=False).defer("data").annotate(is_tried=is_tried)
    wrong = []
    for puzzle in current.filter(owner=None):
        rated = _afresh(puzzle) if puzzle.is_tried else Rated(puzzle_at(puzzle.first_rating))
        if rated != _stored(puzzle) and not _is_changing(puzzle):
            wrong.append(f"Puzzle {puzzle.pk} differs in {StoredPuzzle._meta.db_table}.")
            if repair:
                _store(puzzle, rated)
    return wrong


def _is_changing(puzzle: StoredPuzzle) -> bool:
    """Whether the puzzle was tried after it was read, or one of its players is being deleted."""
    as_read = StoredPuzzle.objects.filter(pk=puzzle.pk, tries=puzzle.tries, is_stale=False)
    return puzzle.games.filter(game=None).exists() or not as_read.exists()


def forget_ratings(puzzle_ids: list[str]) -> None:
    """Has these ratings folded again from the start, after some of their tries were deleted."""
    StoredPuzzle.objects.filter(pk__in=puzzle_ids).update(is_stale=True, last_tried_at=None)


def _stored(puzzle: StoredPuzzle) -> Rated:
    return Rated(puzzle.estimate, puzzle.tries, puzzle.last_tried_at)


def _afresh(puzzle: StoredPuzzle) -> Rated:
    return _with_later_tries(puzzle.pk, Rated(puzzle_at(puzzle.first_rating)))


def _with_later_tries(puzzle_id: str, rated: Rated) -> Rated:
    tries = PuzzleOutcome.objects.filter(puzzle=puzzle_id).order_by("finished_at", "game")
    if rated.last_tried_at:
        tries = tries.filter(finished_at__gt=rated.last_tried_at)
    for at, solved, skill, deviation in tries.values_list(
        "finished_at", "solved", "skill_before", "deviation_before"
    ):
        player = Estimate(skill, deviation, NEW_PLAYER.volatility)
        rated = Rated(after_try(rated.estimate, player, won=not solved), rated.tries + 1, at)
    return rated


@transaction.atomic
def _store(puzzle: StoredPuzzle, rated: Rated) -> None:
    """Stores the rating. It stays stale if its tries have changed since they were read."""
    row = StoredPuzzle.objects.filter(pk=puzzle.pk, last_tried_at=puzzle.last_tried_at)
    if row.select_for_update(no_key=True).exists():
        row.update(
            rating=rated.estimate.value,
            deviation=rated.estimate.deviation,
            volatility=rated.estimate.volatility,
            tries=rated.tries,
            last_tried_at=rated.last_tried_at,
            is_stale=rated.tries != PuzzleOutcome.objects.filter(puzzle=puzzle.pk).count(),
        )
