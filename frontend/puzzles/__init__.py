"""The pages of the puzzles and of skill."""
