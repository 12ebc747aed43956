from dataclasses import dataclass

from games.rules.errors import BadInput, shortened


@dataclass(frozen=True)
class Difficulty:
    key: str
    label: str
    cells: int
    scored: bool


EASY = Difficulty("easy", "Easy", cells=4, scored=True)
HARD = Difficulty("hard", "Hard", cells=3, scored=True)

DIFFICULTIES = {difficulty.key: difficulty for difficulty in (EASY, HARD)}


def difficulty_named(text: str) -> Difficulty:
    try:
        return DIFFICULTIES[text.strip().lower()]
    except KeyError:
        raise BadInput(
            "bad_difficulty",
            f"“{shortened(text)}” is not a difficulty. Choose from {', '.join(DIFFICULTIES)}.",
        ) from None
