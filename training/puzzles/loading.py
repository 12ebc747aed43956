"""Adds the puzzles that come with the package to the database."""

from pathlib import Path

import msgspec

from training.models import StoredPuzzle
from training.puzzles.puzzle import Puzzle

SHIPPED_FILE = Path(__file__).with_name("shipped.jsonl")


def load_shipped_puzzles() -> None:
    """Adds only those that are missing, so that ratings and withdrawals stand."""
    stored = set(StoredPuzzle.objects.filter(owner=None).values_list("pk", flat=True))
    shipped = msgspec.json.Decoder(Puzzle).decode_lines(SHIPPED_FILE.read_bytes())
    new = (StoredPuzzle.of(puzzle) for puzzle in shipped if puzzle.id not in stored)
    StoredPuzzle.objects.bulk_create(new, batch_size=500, ignore_conflicts=True)
