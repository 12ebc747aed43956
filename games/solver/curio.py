"""Curio's judgement: a verdict on the position, a move, and the reason for it."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from games.rules.board import Board
from games.rules.moves import Step, apply, is_blocked, legal_steps, play
from games.solver.advice import Advice, HintVerdict
from games.solver.explanations import explain, moving_cards
from games.solver.outcomes import Budget, Solving
from games.solver.plans import Plan
from games.solver.sentences import Sentence, in_words, sentence
from games.solver.traps import find_trap


class Searching(Solving, Protocol):
    def most_promising(self, board: Board) -> list[str]: ...
    def is_soon_lost_without_cells(self, number: int) -> bool: ...


class Effort(Struct, frozen=True):
    hint: Budget
    looking_back: Budget  # for each earlier position that a rewind considers


ORDINARY = Effort(Budget(steps=200_000, shortening=5_000), Budget(steps=10_000))
DEEPER = Effort(Budget(steps=20_000_000, shortening=100_000, seconds=15), Budget(steps=500_000))


class Question(Struct, frozen=True):
    layout: Board
    turns: list[tuple[Step, ...]]
    plan: Plan | None = None
    deeper: bool = False
    verdict_only: bool = False

    @property
    def effort(self) -> Effort:
        return DEEPER if self.deeper else ORDINARY


def advise(solver: Searching, question: Question) -> tuple[Advice, Plan | None]:
    """Returns the advice, and the line to remember if it is a new one."""
    history = list(accumulate(question.turns, _after_turn, initial=question.layout))
    board = history[-1]
    if is_blocked(board):
        return _dead_end(solver, question, history, "blocked"), None
    if question.plan and (moves := question.plan.rest_from(board)) and play(board, moves).is_won:
        return _winning(solver, question, board, moves), None

    outcome = solver.solve(board, question.effort.hint)
    if outcome.verdict == "solved":
        return _winning(solver, question, board, outcome.moves), Plan(board, outcome.moves)
    if outcome.verdict == "unsolvable":
        return _dead_end(solver, question, history, "lost"), None
    if question.verdict_only:
        advice = Advice("unknown", in_words([sentence("undecided")]))
    else:
        advice = _about(board, _promising(solver, history), "suggestion", sentence("no_win_found"))
    return replace(advice, can_deepen=not question.deeper), None


def _after_turn(board: Board, steps: Sequence[Step]) -> Board:
    for step in steps:
        board = apply(board, step)
    return board


def _winning(solver: Searching, question: Question, board: Board, moves: list[str]) -> Advice:
    if question.verdict_only:
        return Advice("winning", in_words([sentence("still_winnable")]))
    trap = find_trap(solver, board)
    return replace(_about(board, moves, "winning"), moves_to_win=len(moves), trap=trap)


def _about(board: Board, moves: list[str], verdict: HintVerdict, *opening: Sentence) -> Advice:
    why = explain(board, moves)
    text = in_words([*opening, *why.sentences])
    return Advice(verdict, text, moves[0], moving_cards(board, moves[0]), why.goal)


def _promising(solver: Searching, history: list[Board]) -> list[str]:
    """Picks the best-looking line, avoiding positions that the player has been in if it can."""
    board, visited = history[-1], {each.in_standard_order() for each in history}
    lines = [solver.most_promising(board), *([step.text] for step in legal_steps(board))]
    lines = [line for line in lines if line]
    fresh = (line for line in lines if play(board, line[:1]).in_standard_order() not in visited)
    return next(fresh, lines[0])


def _dead_end(
    solver: Searching, question: Question, history: list[Board], verdict: HintVerdict
) -> Advice:
    # A lost game stays lost, so the winnable positions come first and can be bisected.
    earlier = history[:-1]
    winnable = bisect_left(
        earlier,
        True,
        key=lambda board: solver.solve(board, question.effort.looking_back).verdict != "solved",
    )
    if not winnable:
        return Advice(verdict, in_words([sentence(verdict)]))
    undos = len(history) - winnable
    moves = sum(map(len, question.turns[-undos:]))
    way_back = "winnable_before_move" if moves == 1 else "winnable_before_moves"
    text = in_words([sentence(verdict), sentence(way_back, moves=moves)])
    return Advice(verdict, text, rewind=undos, rewind_moves=moves)
