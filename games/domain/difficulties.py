from collections.abc import Mapping
from dataclasses import dataclass

from games.rules.errors import BadInput, shortened


@dataclass(frozen=True)
class Difficulty:
    key: str
    label: str
    cells: int
    # The ratings that it covers, if it draws from a collection rather than from all deals.
    band: tuple[float, float] | None = None

    @property
    def rated(self) -> bool:
        return self.band is not None

    @property
    def scored(self) -> bool:
        return not self.rated


EASY = Difficulty("easy", "Easy", cells=4)
HARD = Difficulty("hard", "Hard", cells=3)
RELAXED = Difficulty("relaxed", "Relaxed", cells=4, band=(0, 44))
STANDARD = Difficulty("standard", "Standard", cells=4, band=(44, 62))
CHALLENGE = Difficulty("challenge", "Challenge", cells=4, band=(62, 1000))

# The numbered difficulties, indexed by their number of cells.
WITH_CELLS = (
    Difficulty("no-cells", "No cells", cells=0),
    Difficulty("one-cell", "One cell", cells=1),
    Difficulty("two-cells", "Two cells", cells=2),
    HARD,
    EASY,
)
NUMBERED = {difficulty.key: difficulty for difficulty in reversed(WITH_CELLS)}
RATED = {difficulty.key: difficulty for difficulty in (RELAXED, STANDARD, CHALLENGE)}
DIFFICULTIES = NUMBERED | RATED


def difficulty_named(text: str, among: Mapping[str, Difficulty] = DIFFICULTIES) -> Difficulty:
    try:
        return among[text.strip().lower()]
    except KeyError:
        raise BadInput(
            "bad_difficulty",
            f"“{shortened(text)}” is not a difficulty. Choose from {', '.join(among)}.",
        ) from None


def difficulty_of_rating(rating: float) -> Difficulty:
    return next(each for each in RATED.values() if each.band and rating < each.band[1])
