from training.models.puzzles import PuzzleGame, PuzzleOutcome, SettledSkill, StoredPuzzle

__all__ = ["PuzzleGame", "PuzzleOutcome", "SettledSkill", "StoredPuzzle"]
