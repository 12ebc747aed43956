from training.models.puzzles import PuzzleGame, PuzzleOutcome, SettledSkill, StoredPuzzle
from training.models.study import Study

__all__ = ["PuzzleGame", "PuzzleOutcome", "SettledSkill", "StoredPuzzle", "Study"]
