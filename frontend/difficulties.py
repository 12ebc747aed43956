"""How the pages offer the difficulties. The numbered ones are a single choice of cells."""

from typing import NamedTuple

from games.domain.difficulties import EASY, HARD, NUMBERED, RATED, Difficulty

DESCRIPTIONS = {
    "relaxed": "Deals that play straightforwardly",
    "standard": "Deals that need more planning",
    "challenge": "Long rearrangements and tight cells",
}


class CellChoice(NamedTuple):
    """A numbered difficulty in a picker. `name` is empty unless it says more than the cells do."""

    key: str
    cells: int
    name: str

    @property
    def label(self) -> str:
        """The words on a small button, under a heading that says "free cells"."""
        return f"{self.cells} {self.name}".rstrip()

    @property
    def full_label(self) -> str:
        """The words in a menu, and for a screen reader."""
        cells = f"{self.cells} cell{'' if self.cells == 1 else 's'}"
        return f"{cells} ({self.name})" if self.name else cells


def _cell_choice(difficulty: Difficulty) -> CellChoice:
    name = difficulty.label if difficulty in (EASY, HARD) else ""
    return CellChoice(difficulty.key, difficulty.cells, name)


CELL_CHOICES = [_cell_choice(each) for each in NUMBERED.values()]
# The context for `parts/difficulty_options.html` and for the board's deal dialog.
PICKER = {
    "cell_choices": CELL_CHOICES,
    "rated_choices": [
        {"key": key, "label": each.label, "description": DESCRIPTIONS[key]}
        for key, each in RATED.items()
    ],
}
