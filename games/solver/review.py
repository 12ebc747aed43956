"""Where along a line the game was still winnable, and how far away the win was."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import Literal

from msgspec import Struct, json

from games.rules.board import Board
from games.rules.moves import play
from games.solver.assessing import FOR_PAR
from games.solver.curio import Searching
from games.solver.explanations import explain
from games.solver.outcomes import Budget
from games.solver.over_par import LEAST_COST, OverParPart, Place, account_for
from games.solver.plans import Plan
from games.solver.second_try import Answer, answer_to
from games.solver.slips import tidy

GLANCE = Budget(steps=20_000)
THOROUGH = Budget(steps=12_000_000)
PROOF = Budget(steps=1_000_000)
# Bounds the time of a game that lingers among positions which are all hard to decide.
MOST_THOROUGH_SEARCHES = 8
SHORTENING_A_POSITION = 15_000
SHORTENING_A_GAME = 3_000_000
# A smaller difference may be only the noise of two searches.
LEAST_DETOUR = 3
DETOURS_NAMED = 3


class Turning(Struct, frozen=True):
    """Positions before `winnable` are proved winnable; from `lost` on, proved lost."""

    winnable: int
    lost: int
    line: list[str]  # wins from the last winnable position


class Position(Struct):
    """After `move`. The shortest win found takes `distance` moves, and begins with `best`."""

    move: str | None
    verdict: Literal["winnable", "lost", "unknown"]
    distance: int | None = None
    best: str | None = None


class Detour(Struct):
    """After move `at`, counted from 1, the best win found was `cost` moves longer in all."""

    at: int
    cost: int
    better: str
    reason: str | None = None


class Findings(Struct):
    """`positions` begins with the layout. `fatal_move` counts from 1 along the line."""

    par: int | None
    moves: int
    fatal_move: int | None
    saving_move: str | None
    detours: list[Detour]
    best_line: list[str]
    positions: list[Position]
    answer: Answer | None = None  # if a move lost the game
    over_par: list[OverParPart] | None = None  # if the game was won, and par is known


def turning_along(solver: Searching, layout: Board, moves: Sequence[str]) -> Turning:
    return find_turning(solver, _boards_along(layout, moves))


def find_turning(solver: Searching, boards: Sequence[Board]) -> Turning:
    """A lost game stays lost, so the winnable positions come first and can be bisected."""
    lines: dict[int, list[str]] = {}

    def is_won_from(index: int, budget: Budget = GLANCE) -> bool:
        outcome = solver.solve(boards[index], budget)
        if outcome.verdict == "solved":
            lines[index] = outcome.moves
        elif outcome.verdict == "unsolvable":
            proved_lost.add(index)
        return outcome.verdict == "solved"

    def is_lost(index: int) -> bool:
        return solver.solve(boards[index], PROOF).verdict == "unsolvable"

    proved_lost: set[int] = set()
    indexes, winnable = range(len(boards)), len(boards) if is_won_from(len(boards) - 1) else 0
    for _ in range(MOST_THOROUGH_SEARCHES):
        winnable = bisect_left(indexes, True, lo=winnable, key=lambda index: not is_won_from(index))
        if (
            winnable == len(boards)
            or winnable in proved_lost
            or not is_won_from(winnable, THOROUGH)
        ):
            break
        winnable += 1
    lost = min(proved_lost, default=len(boards))
    lost = bisect_left(indexes, True, lo=winnable, hi=lost, key=is_lost)
    return Turning(winnable, lost, lines.get(winnable - 1, []))


def _boards_along(start: Board, moves: Sequence[str]) -> list[Board]:
    return list(accumulate(moves, lambda board, move: play(board, [move]), initial=start))


def shortening_for(positions: int) -> int:
    """So that a very long game costs little more than a long one."""
    return min(SHORTENING_A_POSITION, SHORTENING_A_GAME // max(positions, 1))


def shortest_wins(
    solver: Searching, start: Board, moves: Sequence[str], shortening: int
) -> list[tuple[int, str | None] | None]:
    """From `start` and after each move: the length and first move of a quickly found short win."""
    found: list[tuple[int, str | None] | None] = []
    plan = None
    for board in _boards_along(start, moves):
        outcome = solver.solve(board, Budget(GLANCE.steps, shortening))
        lines = [outcome.moves] if outcome.verdict == "solved" else []
        if plan and (rest := plan.rest_from(board, within=2)):
            lines.append(rest)
        plan = Plan(board, min(lines, key=len)) if lines else None
        found.append((len(plan.moves), next(iter(plan.moves), None)) if plan else None)
    return found


def findings(
    moves: Sequence[str],
    turning: Turning,
    wins: Sequence[tuple[int, str | None] | None],
    par_line: list[str],
) -> Findings:
    """`wins` has an entry for each winnable position."""
    positions = [
        Position(
            move, "winnable" if i < turning.winnable else "lost" if i >= turning.lost else "unknown"
        )
        for i, move in enumerate([None, *moves])
    ]
    known = len(turning.line), next(iter(turning.line), None)
    for index in reversed(range(turning.winnable)):
        options = [known, *filter(None, [wins[index]])]
        if index == 0 and par_line:
            options.append((len(par_line), par_line[0]))
        # The player's own move comes first, so it is never faulted for an equal one.
        positions[index].distance, positions[index].best = known = min(options, key=lambda w: w[0])
        known = known[0] + 1, positions[index].move

    is_fatal = 0 < turning.winnable == turning.lost < len(positions)
    detours = _detours(positions[: turning.winnable], LEAST_DETOUR)
    return Findings(
        par=len(par_line) or None,
        moves=len(moves),
        fatal_move=turning.lost if is_fatal else None,
        saving_move=positions[turning.lost - 1].best if is_fatal else None,
        detours=sorted(detours, key=lambda detour: -detour.cost)[:DETOURS_NAMED],
        best_line=par_line,
        positions=positions,
    )


def as_json(
    solver: Searching,
    layout: Board,
    moves: list[str],
    turning: Turning,
    wins: list[tuple[int, str | None] | None],
    par_line: list[str],
) -> str:
    """Finishes a review, and encodes it in this process, where a long one holds up no request."""
    found = findings(moves, turning, wins, par_line)
    return json.encode(_coached(solver, layout, found, turning)).decode()


def _coached(solver: Searching, layout: Board, found: Findings, turning: Turning) -> Findings:
    """Adds what a player can learn from: the answer, the moves over par, and the reasons."""
    moves = [position.move for position in found.positions if position.move]
    boards = _boards_along(layout, moves)
    if fatal := found.fatal_move:
        found.answer = answer_to(solver, boards[fatal - 1], moves[fatal - 1], turning.line)
        found.saving_move = found.answer.moves[0].move
    if found.par and boards[-1].is_won:
        costly = _detours(found.positions, LEAST_COST)
        detours = [Place(each.at, each.cost, better=each.better) for each in costly]
        found.over_par = account_for(found.moves - found.par, tidy(layout, moves)[0], detours)

    @cache
    def reason_for(at: int, better: str) -> str | None:
        budget = Budget(GLANCE.steps, SHORTENING_A_POSITION)
        rest = solver.solve(play(boards[at - 1], [better]), budget)
        is_won = rest.verdict == "solved"
        return explain(boards[at - 1], [better, *rest.moves]).text if is_won else None

    advised: list[Detour | Place] = [*found.detours]
    advised += [place for part in found.over_par or [] for place in part.places]
    for each in advised:
        if each.better:
            each.reason = reason_for(each.at, each.better)
    return found


def _detours(positions: list[Position], least_cost: int) -> list[Detour]:
    return [
        Detour(at, cost, before.best)
        for at, (before, after) in enumerate(pairwise(positions), start=1)
        if before.best and before.best != after.move
        if (cost := 1 + (after.distance or 0) - (before.distance or 0)) >= least_cost
    ]


def par_line(solver: Searching, layout: Board) -> list[str]:
    return solver.solve(layout, Budget(THOROUGH.steps, FOR_PAR.shortening)).moves
