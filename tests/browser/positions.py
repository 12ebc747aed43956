"""Moves that reach the positions that several tests need."""

# On deal 1: every cell is full, and nothing can move.
BLOCKING = ["3a", "6d", "2b", "5c"]

# On deal 8: a whole run from queen to ace on the king that ends column 2.
LONGEST_COLUMN = [
    *("1a", "12", "12", "5b", "5c", "52", "52", "32", "1d"),
    *("12", "a2", "c2", "1a", "12", "7c", "72", "82"),
]

# On deal 1: the fifth move loses the game, though there are moves left after the sixth.
LOSING = ["4d", "3c", "2b", "ca", "3c", "63"]
