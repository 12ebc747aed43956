"""A histogram of ratings, laid out for `parts/chart.html`."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from games.domain.difficulties import difficulty_of_rating

# The bands' edges are even, so no bar lies in two of them.
BAR_SPAN = 2
USUAL_RANGE = (20, 90)
WIDTH, TALLEST_BAR, BASELINE = 700, 110, 130


@dataclass(frozen=True)
class Bar:
    lowest: int
    highest: int
    count: int
    difficulty: str
    x: float
    width: float
    height: float

    @property
    def y(self) -> float:
        return BASELINE - self.height

    @property
    def middle(self) -> float:
        return self.x + self.width / 2


@dataclass(frozen=True)
class Chart:
    bars: list[Bar]
    ticks: dict[int, float]
    lowest: float
    median: float
    highest: float


def chart_of(ratings: Sequence[float]) -> Chart | None:
    """Lays out the chart. Most collections get the same axis, so that their charts compare."""
    if not ratings:
        return None
    left = min(USUAL_RANGE[0], math.floor(min(ratings) / 10) * 10)
    right = max(USUAL_RANGE[1], math.floor(max(ratings) / 10) * 10 + 10)
    scale = WIDTH / (right - left)
    counts = Counter(math.floor(rating / BAR_SPAN) * BAR_SPAN for rating in ratings)
    bars = [
        Bar(
            lowest=start,
            highest=start + BAR_SPAN,
            count=count,
            difficulty=difficulty_of_rating(start).key,
            x=round((start - left) * scale + 1, 1),
            width=round(BAR_SPAN * scale - 2, 1),
            height=round(TALLEST_BAR * count / max(counts.values()), 1),
        )
        for start, count in sorted(counts.items())
    ]
    ticks = {rating: round((rating - left) * scale, 1) for rating in range(left, right + 1, 10)}
    return Chart(bars, ticks, min(ratings), median(ratings), max(ratings))
