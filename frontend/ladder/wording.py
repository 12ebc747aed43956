"""The words that the ladder's pages share."""

from contests.ladder.boards import OwnStanding


def cells_name(cells: int) -> str:
    """Names a ladder by its number of cells.

    >>> cells_name(4), cells_name(1), cells_name(0)
    ('4 cells', '1 cell', 'No cells')
    """
    return {0: "No cells", 1: "1 cell"}.get(cells, f"{cells} cells")


def next_step(own: OwnStanding | None) -> str:
    """Says what the button that leads to a ladder game will do."""
    if own and own.game:
        return "Continue your game"
    if own and own.climb:
        return "Next deal"
    return "Start a new streak" if own and own.best else "Start a streak"
