"""Says whether a figure has changed between earlier and recent games by more than chance would.

Games are compared only with games of their own kind, so that choosing easier deals does not look
like progress. This is the Cochran-Mantel-Haenszel test, applied to any number.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable
from statistics import fmean
from typing import Literal, TypeAlias

from msgspec import Struct

FEWEST_ON_EACH_SIDE = 15
# In standard errors. Chance goes further about once in a hundred, and a profile has four trends.
CLEAR_CHANGE = 2.58

# The kind of a game, and its figure.
Sample: TypeAlias = tuple[Hashable, float]


class Trend(Struct, frozen=True):
    """`earlier` and `recent` are averages over the same mix of kinds of game."""

    direction: Literal["up", "down", "unclear"]
    earlier: float
    recent: float


def trend(earlier: Iterable[Sample], recent: Iterable[Sample]) -> Trend | None:
    """None if there are too few games to compare."""
    before, after = _by_kind(earlier), _by_kind(recent)
    pairs = [(before[kind], after[kind]) for kind in before if kind in after]
    counts = sum(len(old) for old, _ in pairs), sum(len(new) for _, new in pairs)
    if min(counts) < FEWEST_ON_EACH_SIDE:
        return None
    weights = [len(old) * len(new) / (len(old) + len(new)) for old, new in pairs]
    was = fmean([fmean(old) for old, _ in pairs], weights)
    now = fmean([fmean(new) for _, new in pairs], weights)
    variances = [_variance(old + new) for old, new in pairs]
    error = math.sqrt(fmean(variances, weights) / sum(weights))
    is_clear = error > 0 and abs(now - was) >= CLEAR_CHANGE * error
    direction: Literal["up", "down"] = "up" if now > was else "down"
    return Trend(direction if is_clear else "unclear", round(was, 3), round(now, 3))


def _by_kind(samples: Iterable[Sample]) -> dict[Hashable, list[float]]:
    kinds = defaultdict(list)
    for kind, figure in samples:
        kinds[kind].append(figure)
    return kinds


def _variance(figures: list[float]) -> float:
    """Much quicker than `statistics.variance`, which works in exact fractions."""
    mean = fmean(figures)
    return sum((figure - mean) ** 2 for figure in figures) / (len(figures) - 1)
