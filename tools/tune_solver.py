"""Tunes `games/solver/weights.json` with CMA-ES, starting from the weights that are there.

Each pass of a portfolio is tuned on the deals that the passes before it fail.
"""

import json
import random
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from statistics import fmean
from typing import Any

import cma

from games.rules.deals import deal
from games.solver.kernels.records import LOST, WEIGHT_NAMES, WON
from games.solver.workspace import (
    WEIGHT_SCALES,
    WEIGHTS_FILE,
    Workspace,
    board_text,
    load_passes,
    pack_weights,
)

# Benchmarks and tests keep below these numbers.
TUNING_DEALS = range(1_000_000_000, 2_000_000_000)
CELLS = {"roomy": 4, "tight": 3, "two_cells": 2, "one_cell": 1, "no_cell": 0, "short": 4}

POPULATION = 20
STEPS_A_CANDIDATE = 150_000  # a generation's sample is sized to cost about this
LARGEST_POOL = 40_000
MOST_DEALS_SIFTED = 500_000
SIFTING_PROOFS = 1700, 28_000  # the short one first, since a proof begins by clearing its table
STEPS_WORTH_A_MOVE = 5
BEAM_WIDTH = 30
MOVES_FOR_A_DEAD_BEAM = 92

space = Workspace()


def effort(steps: int, weights: Any, board: bytes) -> float:
    """For any win: the steps spent, a charge for a long line, and one for leaving it unsolved."""
    if space.find(weights, steps, board=board) == WON:
        return space.steps + STEPS_WORTH_A_MOVE * len(space.line())
    return 3 * steps + STEPS_WORTH_A_MOVE * 95


def length(steps: int, weights: Any, board: bytes) -> float:
    won = space.find(weights, 10 * steps, BEAM_WIDTH, board) == WON
    return min(len(space.line()), MOVES_FOR_A_DEAD_BEAM) if won else MOVES_FOR_A_DEAD_BEAM


def unsolved_deals(portfolio: str, index: int, seeded: random.Random) -> Iterator[bytes]:
    """Yields deals that the passes before this one fail, unless a short proof shows them lost."""
    *earlier, this = load_passes()[portfolio][: index + 1]
    for number in seeded.sample(TUNING_DEALS, MOST_DEALS_SIFTED):
        board = board_text(deal(number, CELLS[portfolio]))
        if any(space.find(each.weights, each.steps, board=board) == WON for each in earlier):
            continue
        is_won = space.find(this.weights, this.steps, board=board) == WON
        if is_won or all(space.prove(steps) != LOST for steps in SIFTING_PROOFS):
            yield board


def tune(
    start: dict[str, int],
    cost: Callable[[Any, bytes], float],
    draw: Callable[[], list[bytes]],
    generations: int,
    spread: float,
) -> dict[str, int]:
    def named(vector: Any) -> dict[str, int]:
        scaled = zip(WEIGHT_NAMES, vector, WEIGHT_SCALES, strict=True)
        return start | {name: round(value * scale) for name, value, scale in scaled}

    vector = [start[name] / scale for name, scale in zip(WEIGHT_NAMES, WEIGHT_SCALES, strict=True)]
    strategy = cma.CMAEvolutionStrategy(
        vector, spread, {"popsize": POPULATION, "seed": 1, "verbose": -9}
    )
    means, costs = [], []
    for generation in range(1, generations + 1):
        boards, candidates = draw(), strategy.ask()
        packed = [pack_weights(named(candidate)) for candidate in candidates]
        scores = [fmean(cost(weights, board) for board in boards) for weights in packed]
        strategy.tell(candidates, scores)
        means.append(strategy.mean)
        costs.append(fmean(scores))
        if generation % 20 == 0:
            print(f"  generation {generation}: {fmean(costs[-20:]):.2f}", flush=True)
    # Samples are noisy, so the mean wanders around the optimum. Its average is closer.
    recent = means[-max(1, generations // 4) :]
    return named(sum(recent) / len(recent))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("portfolio", choices=CELLS)
    parser.add_argument("passes", type=int, nargs="*", help="counted from 0; all by default")
    parser.add_argument("--generations", type=int, default=100)
    parser.add_argument("--spread", type=float, default=0.5, help="the first step size")
    options = parser.parse_args()
    portfolio, seeded = options.portfolio, random.Random(options.generations)

    for index in options.passes or range(len(load_passes()[portfolio])):
        entry = json.loads(WEIGHTS_FILE.read_text())[portfolio][index]
        sample = max(40, STEPS_A_CANDIDATE // entry["steps"])
        pool = list(
            islice(unsolved_deals(portfolio, index, seeded), min(20 * sample, LARGEST_POOL))
        )
        print(f"{portfolio} {index}: {len(pool)} deals", flush=True)
        weights = tune(
            entry["weights"],
            partial(length if portfolio == "short" else effort, entry["steps"]),
            partial(seeded.sample, pool, min(sample, len(pool))),
            options.generations,
            options.spread,
        )
        portfolios = json.loads(WEIGHTS_FILE.read_text())
        portfolios[portfolio][index]["weights"] = weights
        WEIGHTS_FILE.write_text(json.dumps(portfolios, indent=1) + "\n")


if __name__ == "__main__":
    main()
