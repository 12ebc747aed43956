import random

import pytest

from games.rules.automatic import auto_play
from games.rules.deals import deal
from games.rules.moves import apply, is_blocked, legal_steps, play, resolve
from games.rules.notation import parse_move
from games.solver import curio
from games.solver.curio import Effort, Question, advise
from games.solver.outcomes import Budget
from games.solver.plans import Plan
from tests.support import fc_solve


class Follower:
    def __init__(self, solver, layout):
        self.solver, self.layout, self.board = solver, layout, layout
        self.turns, self.plan, self.searches = [], None, 0

    def ask(self, deeper=False):
        advice, plan = advise(self.solver, Question(self.layout, self.turns, self.plan, deeper))
        self.plan, self.searches = plan or self.plan, self.searches + bool(plan)
        return advice

    def move(self, move, auto=False):
        step = resolve(self.board, parse_move(move))
        followers = auto_play(apply(self.board, step)) if auto else []
        self.turns.append((step, *followers))
        self.board = play(self.board, [each.text for each in self.turns[-1]])


@pytest.mark.parametrize("auto", [False, True])
@pytest.mark.parametrize("number", [617, 1941, 98714, *range(1, 8)])
def test_following_hints_alone_wins_on_one_line_with_no_position_repeated(solver, number, auto):
    player, seen = Follower(solver, deal(number)), set()
    while not player.board.is_won:
        assert player.board.in_standard_order() not in seen
        seen.add(player.board.in_standard_order())
        advice = player.ask()
        assert advice.verdict == "winning"
        assert advice.cards[-1] == player.board.pile(advice.move[0])[-1]
        player.move(advice.move, auto)
    assert player.searches == 1


def test_another_cell_or_empty_column_than_the_hinted_one_is_still_the_line(solver):
    seeded, player = random.Random(1), Follower(solver, deal(617))
    while not player.board.is_won:
        wanted = play(player.board, [player.ask().move]).in_standard_order()
        steps = legal_steps(player.board)
        alike = [s.text for s in steps if apply(player.board, s).in_standard_order() == wanted]
        player.move(seeded.choice(alike))
    assert player.searches == 1


def test_a_remembered_line_that_does_not_win_is_not_trusted(solver):
    advice, _ = advise(solver, Question(deal(11982), [], Plan(deal(11982), ["1a"])))
    assert (advice.verdict, advice.move, advice.rewind) == ("lost", None, None)


def test_a_rewind_counts_the_cards_that_went_home_by_themselves(solver):
    seeded = random.Random(7)
    board, steps = deal(1), []
    while solver.solve(board).verdict == "solved" or len(steps) % 2:
        steps.append(seeded.choice(list(legal_steps(board))))
        board = apply(board, steps[-1])
    turns = list(zip(steps[::2], steps[1::2], strict=True))
    advice, _ = advise(solver, Question(deal(1), turns))
    assert advice.rewind_moves == 2 * advice.rewind
    assert f"your last {advice.rewind_moves} moves" in advice.explanation


def test_a_rewind_reaches_the_last_winnable_position(solver):
    seeded, verdicts = random.Random(7), set()
    for number in range(1, 13):
        player = Follower(solver, deal(number))
        boards = [player.board]
        while len(boards) < 14 and not is_blocked(player.board):
            player.move(seeded.choice(list(legal_steps(player.board))).text)
            boards.append(player.board)
        advice = player.ask(deeper=True)
        verdicts.add(advice.verdict)
        assert (advice.verdict == "blocked") == is_blocked(player.board)
        if advice.verdict != "winning":
            assert solver.solve(boards[-1 - advice.rewind]).verdict == "solved"
            assert fc_solve.is_winnable(boards[-advice.rewind]) is False
    assert verdicts == {"winning", "lost", "blocked"}


def test_a_spent_budget_gives_suggestions_that_do_not_go_back(solver, monkeypatch):
    monkeypatch.setattr(curio, "ORDINARY", Effort(Budget(steps=1), Budget(steps=1)))
    player, seen = Follower(solver, deal(11982)), set()
    for _ in range(4):
        seen.add(player.board.in_standard_order())
        advice = player.ask()
        assert (advice.verdict, advice.can_deepen) == ("suggestion", True)
        player.move(advice.move)
        assert player.board.in_standard_order() not in seen
    assert player.ask(deeper=True).verdict in ("lost", "blocked")
