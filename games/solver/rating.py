"""How hard a deal is for a person, from six measurements. See docs/organisers/ratings.md."""

import math
from collections.abc import Mapping

from msgspec import Struct

ORDINARY_RATING = 50
POINTS_A_SPREAD = 2.5


class Part(Struct, frozen=True):
    """`typical` and `spread` are the mean and standard deviation over random deals."""

    label: str
    typical: float
    spread: float
    template: str
    meaning: str


PARTS = {
    "dead_ends": Part(
        "Short-sighted play",
        0.27,
        0.22,
        "{:.0%} get stuck",
        "Simulated players who keep only three lines in mind, and never undo.",
    ),
    "traps": Part(
        "Traps",
        0.11,
        0.15,
        "{:.0%} of openings",
        "Plausible first eight moves, after which the game is lost or has no easy win.",
    ),
    "backtracking": Part(
        "Trial and error",
        148,
        0.75,
        "{:.0f} positions",
        "What a simulated novice, who undoes freely, tries before winning.",
    ),
    "cells": Part(
        "Cells needed", 2.05, 0.7, "{:.0f} of 4", "The fewest with which a win was found."
    ),
    "rearranging": Part(
        "Rearranging",
        26.3,
        4.4,
        "{:.0f} moves",
        "The moves of a short win that do not send a card home.",
    ),
    "covered_aces": Part(
        "Buried aces", 11.1, 3.7, "{:.0f} cards", "The cards that lie on each ace."
    ),
}


class Explained(Struct, frozen=True):
    label: str
    measured: str
    points: float
    meaning: str


def explained(parts: Mapping[str, float]) -> list[Explained]:
    return [
        Explained(
            part.label, part.template.format(parts[key]), _points(key, parts[key]), part.meaning
        )
        for key, part in PARTS.items()
        if key in parts
    ]


def rating_of(parts: Mapping[str, float]) -> float:
    return round(ORDINARY_RATING + sum(_points(key, parts[key]) for key in PARTS), 1)


def _points(key: str, value: float) -> float:
    part = PARTS[key]
    # Effort is felt in ratios, so its spread is one of logarithms.
    excess = math.log(value / part.typical) if key == "backtracking" else value - part.typical
    return round(POINTS_A_SPREAD * excess / part.spread, 1)
