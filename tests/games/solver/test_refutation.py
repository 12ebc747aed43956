"""Why a move loses is checked from its words, by walking the positions that it leads to."""

import random
from collections import Counter

from games.rules.automatic import foundation_moves_win
from games.rules.deals import deal
from games.rules.moves import apply, is_blocked, legal_steps, play
from games.solver.dead_ends import distinct_steps, turns
from games.solver.outcomes import SHORT_WIN, Budget
from games.solver.refutation import Patience, refute
from games.solver.traps import BRIEF
from tests.support import claims


def winnable_positions(solver, games):
    for number in range(5_000_000, 5_000_000 + games):
        board = deal(number, cells=number % 4 + 1)
        for move in solver.solve(board, SHORT_WIN).moves[:40]:
            if not foundation_moves_win(board):
                yield board
            board = play(board, [move])


def test_every_claim_about_a_losing_move_is_true(solver):
    seeded, kinds, walked, shown = random.Random(1), Counter(), 0, 0
    for board in winnable_positions(solver, games=20):
        for step in distinct_steps(board):
            if step.target in "abcd" and seeded.random() < 0.85:
                continue
            if why := refute(solver, board, step.text, BRIEF):
                walked += claims.check_refutation(solver, board, step.text, why, 150)
                kinds[why.kind] += 1
                shown += bool(why.stuck)
    assert set(kinds) == {"last_cell", "cell", "column", "covers"}
    assert min(walked, shown) > kinds.total() * 0.7


def test_a_dead_end_is_played_out_if_one_more_move_would_leave_none(solver):
    found = 0
    for board in winnable_positions(solver, games=20):
        for step in distinct_steps(board):
            after = apply(board, step)
            ends = [end for _, end in turns(after)]
            if len(ends) == 1 and is_blocked(ends[0]):
                why = refute(solver, board, step.text, BRIEF)
                if why and why.stuck and any(why.stuck[0] in at[-1:] for at in ends[0].columns):
                    assert play(after, why.line) == ends[0]
                    found += any(why.stuck[0] in at[-1:] for at in after.columns)
        if found >= 3:
            return
    raise AssertionError("Too few dead ends had their stuck card uncovered at once")


def test_a_card_sent_home_too_early_is_one_that_the_win_needs_as_a_place(solver):
    found = 0
    for board in winnable_positions(solver, games=200):
        for move in (pile + "h" for pile, card in board.exposed() if board.is_next_home(card)):
            if why := refute(solver, board, move, BRIEF):
                claims.check_refutation(solver, board, move, why, 150)
                assert why.kind == "early_home"
                found += 1
        if found >= 3:
            return
    raise AssertionError("Too few moves home lost the game")


def test_a_move_that_is_not_proved_to_lose_is_not_refuted(solver):
    assert refute(solver, deal(1), solver.solve(deal(1)).moves[0]) is None
    assert refute(solver, deal(11982), "1a", Patience(Budget(steps=1), positions=10)) is None
    assert refute(solver, deal(11982), "1a").kind == "cell"


def test_the_distinct_moves_reach_every_position_that_the_legal_moves_do(solver):
    for board in winnable_positions(solver, games=4):
        distinct, legal = (
            {apply(board, step).in_standard_order() for step in steps(board)}
            | {board.in_standard_order()}
            for steps in (distinct_steps, legal_steps)
        )
        assert distinct == legal
