import random
import threading
import time
from collections import Counter

import pytest

from games.rules.board import Board
from games.rules.deals import deal
from games.rules.moves import play
from games.solver import dealing
from games.solver.curio import ORDINARY
from games.solver.outcomes import SHORT_WIN, Budget, Outcome, confirmed
from tests.support import fc_solve
from tests.support.boards import board, mid_game

UNWINNABLE = [11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948, -1, -2]


def unwinnable_among(solver, numbers, cells):
    verdicts = {number: solver.solve(deal(number, cells)).verdict for number in numbers}
    assert "unknown" not in verdicts.values()
    return [number for number, verdict in verdicts.items() if verdict == "unsolvable"]


def test_the_known_unwinnable_deals_are_proved_so(solver):
    assert unwinnable_among(solver, [*range(1, 2001), *UNWINNABLE], 4) == UNWINNABLE
    with_three = [169, 178, 285, 454, 575, 598, 617, 657, 775, 829, 988]
    assert unwinnable_among(solver, range(1, 1001), 3) == with_three
    with_two = [1, 6, 21, 25, 32, 48, 57, 63, 72, 74, 76, 86, 89, 92]
    assert unwinnable_among(solver, range(1, 101), 2) == with_two


@pytest.mark.parametrize("number", [1941, 98714])
def test_deals_that_need_restraint_are_won(solver, number):
    assert play(deal(number), solver.search(deal(number)).moves).is_won


@pytest.mark.parametrize("cells", [0, 1, 2, 3, 4])
def test_verdicts_agree_with_exhaustive_freecell_solver(solver, cells):
    seeded, compared = random.Random(cells), Counter()
    for _ in range(120 if cells < 3 else 200):
        position = mid_game(solver, seeded, cells)
        winnable = fc_solve.is_winnable(position, most_states=30_000)
        if winnable is not None:
            assert solver.solve(position).verdict == ("solved" if winnable else "unsolvable")
            compared[winnable] += 1
    assert compared[False] >= 5
    assert compared[True] >= 5 or not cells


@pytest.mark.parametrize("cells", [0, 1, 2])
def test_verdicts_on_whole_deals_with_few_cells_agree_with_freecell_solver(solver, cells):
    numbers = random.Random(cells).sample(range(1, 10**6), 25) + dealing.reserve(cells)[:10]
    compared = Counter()
    for layout in (deal(number, cells) for number in numbers):
        winnable = fc_solve.is_winnable(layout, most_states=20_000)
        if winnable is not None:
            assert solver.solve(layout).verdict == ("solved" if winnable else "unsolvable")
            compared[winnable] += 1
    assert min(compared[False], compared[True]) >= 2


@pytest.mark.parametrize("cells", [0, 1, 2])
def test_with_few_cells_a_hint_finds_the_win_and_par_is_shorter(solver, cells):
    layouts = [deal(number, cells) for number in dealing.reserve(cells)[:10]]
    hinted = [solver.solve(layout, ORDINARY.hint).moves for layout in layouts]
    assert all(hinted)
    short = [solver.solve(layout, SHORT_WIN).moves for layout in layouts]
    quick = [solver.solve(layout).moves for layout in layouts]
    assert sum(map(len, short)) < 0.97 * sum(map(len, quick))


def test_a_spent_budget_is_unknown_and_never_unsolvable(solver):
    for number, cells in (1941, 4), (11982, 4), (617, 3):
        truth = solver.solve(deal(number, cells)).verdict
        verdicts = [solver.solve(deal(number, cells), Budget(2**n)).verdict for n in range(19)]
        assert (verdicts[0], set(verdicts)) == ("unknown", {"unknown", truth})


def test_a_search_ends_at_its_time_limit_or_when_cancelled_and_the_next_is_unharmed(solver):
    assert solver.solve(deal(-2), Budget(seconds=0.01)).verdict == "unknown"
    outcomes = []
    searching = threading.Thread(target=lambda: outcomes.append(solver.solve(deal(-2))))
    searching.start()
    while searching.is_alive():
        solver.cancel()
        time.sleep(0.001)
    assert outcomes == [Outcome("unknown", [])]
    assert solver.solve(deal(11982)).verdict == "unsolvable"


def test_a_short_win_is_shorter_and_the_same_every_time(solver):
    quick = [solver.solve(deal(number)).moves for number in range(1, 21)]
    short = [solver.solve(deal(number), SHORT_WIN).moves for number in range(1, 21)]
    assert all(len(ours) <= len(other) for ours, other in zip(short, quick, strict=True))
    assert sum(map(len, short)) < 0.93 * sum(map(len, quick))
    assert solver.solve(deal(1), SHORT_WIN).moves == short[0]


def test_a_won_position_is_solved_in_no_moves(solver):
    won = Board(((),) * 8, (None,) * 4, (13,) * 4)
    assert solver.solve(won, SHORT_WIN) == Outcome("solved", [])


def test_what_is_not_one_deck_is_refused_before_any_search(solver):
    with pytest.raises(ValueError, match="one whole deck"):
        solver.solve(board("AS AS"))


def test_a_line_that_does_not_win_is_never_passed_on():
    with pytest.raises(AssertionError, match="does not win"):
        confirmed(deal(1), Outcome("solved", ["1a"]))


def test_a_win_behind_a_narrow_passage_is_not_lost_to_colliding_hashes(solver):
    assert solver.solve(deal(3003721, cells=3)).verdict == "solved"
