import random
from itertools import islice

import pytest
from msgspec.structs import replace

from games.domain.judging import Judgements
from games.rules.deals import deal
from games.rules.moves import apply, legal_steps
from tests.training.puzzles.theme_claims import CLAIMS, Facts
from training.puzzles.making.checking import faults, reachable
from training.puzzles.making.collecting import collect
from training.puzzles.making.cutting import LENIENT, UNTRIED_RATING, cut
from training.puzzles.making.options import options, settled
from training.puzzles.making.players import TASTES, unfinished_game
from training.puzzles.making.starting_ratings import TRIES, fit
from training.puzzles.shipped import read_puzzles


@pytest.fixture(scope="module")
def games():
    played = (unfinished_game(deal(number, 2 + number % 3), TASTES[0]) for number in range(1, 40))
    return [game for game in played if game]


@pytest.fixture(scope="module")
def shipped():
    return read_puzzles()[:3]


def test_the_quick_list_of_moves_reaches_what_the_rules_reach(games):
    boards = [settled(board) for game in games for board in game]
    for board in random.Random(1).sample(boards, 150):
        here = board.in_standard_order()
        legal = {settled(apply(board, step)).in_standard_order() for step in legal_steps(board)}
        assert {move.position for move in options(board)} == legal - {here}
        for move in options(board):
            assert move.is_reversible == any(back.position == here for back in options(move.board))


def test_most_positions_before_a_fatal_move_make_a_sound_puzzle(games, solver):
    def is_lost(board):
        return solver.search(board).verdict == "unsolvable"

    lost = (game for game in games if is_lost(game[-1]) and not is_lost(game[0]))
    starts = [next(b for b in reversed(game) if not is_lost(b)) for game in islice(lost, 6)]
    puzzles = [puzzle for board in starts if (puzzle := cut(solver, board))]
    assert len(puzzles) >= 4
    for puzzle in puzzles:
        assert list(faults(solver, puzzle)) == []
        assert CLAIMS[puzzle.theme](Facts(puzzle))
        assert len(puzzle.judgements.undecided + puzzle.judgements.lost) <= LENIENT.keys


@pytest.mark.parametrize("number", [11982, 1], ids=["lost", "no move loses"])
def test_a_position_with_nothing_at_stake_makes_no_puzzle(solver, number):
    assert cut(solver, deal(number)) is None


def test_the_check_finds_a_loss_that_is_missing_and_a_win_that_is_called_lost(solver, shipped):
    puzzle = shipped[0]
    undecided, lost = puzzle.judgements.undecided, puzzle.judgements.lost
    end = min(reachable(puzzle).keys() - {*undecided, *lost})
    for wrong in lost[1:], (*lost, end):
        [fault] = faults(solver, replace(puzzle, judgements=Judgements(undecided, wrong)))
        assert "judged wrongly" in fault


def test_the_first_seed_makes_the_first_shipped_puzzle_again(solver, shipped):
    assert next(collect(solver, seed=1)) == replace(shipped[0], rating=UNTRIED_RATING)


def test_a_puzzle_that_fewer_tries_solve_is_rated_higher():
    easy, middling, hard = fit([[TRIES, TRIES], [0, TRIES], [0, 0]])
    assert easy < middling == 1500 < hard
