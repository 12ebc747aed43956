"""Glicko-2, as Mark Glickman describes it in "Example of the Glicko-2 system".

Each try is a rating period of its own, in which the player and the puzzle are opponents.
"""

from collections.abc import Callable, Sequence
from math import exp, log, pi, sqrt

from games.domain.judging import Estimate

NEW_PLAYER = Estimate(1500, 350, 0.06)
# A new puzzle's rating comes from simulated players, so it is surer than a guess but not settled.
NEW_PUZZLE_DEVIATION = 150
# Glickman's tau, which limits how fast volatility changes.
TAU = 0.5
SCALE = 173.7178
TOLERANCE = 0.000001


def puzzle_at(rating: float) -> Estimate:
    return Estimate(rating, NEW_PUZZLE_DEVIATION, NEW_PLAYER.volatility)


def after_try(own: Estimate, opponent: Estimate, *, won: bool) -> Estimate:
    """Rounded, so that what is stored does not depend on a machine's last digits."""
    new = updated(own, [(opponent, won)])
    deviation = min(new.deviation, NEW_PLAYER.deviation)
    return Estimate(round(new.value, 2), round(deviation, 2), round(new.volatility, 6))


def updated(own: Estimate, results: Sequence[tuple[Estimate, bool]]) -> Estimate:
    """The estimate after one rating period. Each result is an opponent, and whether they lost."""
    information = surprise = 0.0
    for opponent, won in results:
        weight = 1 / sqrt(1 + 3 * (opponent.deviation / SCALE / pi) ** 2)
        expected = 1 / (1 + exp(-weight * (own.value - opponent.value) / SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (won - expected)
    spread = (own.deviation / SCALE) ** 2
    volatility = _new_volatility(own.volatility, spread + 1 / information, surprise / information)
    spread = 1 / (1 / (spread + volatility**2) + information)
    return Estimate(own.value + SCALE * spread * surprise, SCALE * sqrt(spread), volatility)


def _new_volatility(volatility: float, variance: float, improvement: float) -> float:
    start, excess = log(volatility**2), improvement**2 - variance

    def slope(x: float) -> float:
        return exp(x) * (excess - exp(x)) / (2 * (variance + exp(x)) ** 2) - (x - start) / TAU**2

    other_end = log(excess) if excess > 0 else start - TAU
    while excess <= 0 and slope(other_end) < 0:
        other_end -= TAU
    return exp(_root(slope, start, other_end) / 2)


def _root(function: Callable[[float], float], a: float, b: float) -> float:
    """Finds where the function crosses zero between two points, by the Illinois method."""
    at_a, at_b = function(a), function(b)
    while abs(b - a) > TOLERANCE:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = function(c)
        a, at_a = (b, at_b) if at_c * at_b <= 0 else (a, at_a / 2)
        b, at_b = c, at_c
    return a
