"""Adds the puzzles that come with the package to the database."""

from training.models import StoredPuzzle
from training.puzzles.shipped import read_puzzles


def load_shipped_puzzles() -> None:
    """Adds only those that are missing, so that ratings and withdrawals stand."""
    stored = set(StoredPuzzle.objects.filter(owner=None).values_list("pk", flat=True))
    new = (StoredPuzzle.of(puzzle) for puzzle in read_puzzles() if puzzle.id not in stored)
    StoredPuzzle.objects.bulk_create(new, batch_size=500, ignore_conflicts=True)
