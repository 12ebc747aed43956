"""Makes puzzles from positions. Nothing here uses Django, so it can run in a solver lane."""
