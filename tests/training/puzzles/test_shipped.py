"""The shipped puzzles. `python -m tools.make_puzzles --check` proves all of them, not a sample."""

import random
from collections import Counter
from statistics import fmean

import pytest

from benchmarks.skills import rank_correlation, skills_after_play
from games.domain.judging import position_key
from games.rules.automatic import auto_play
from games.rules.cards import DECK
from games.rules.moves import apply
from tests.support import fc_solve
from tests.training.puzzles.theme_claims import CLAIMS, Facts
from training.puzzles.making.checking import faults, is_solved_at_random, is_solved_by, reachable
from training.puzzles.making.options import distinct_steps
from training.puzzles.puzzle import THEMES
from training.puzzles.shipped import read_puzzles


@pytest.fixture(scope="module")
def puzzles():
    return read_puzzles()


def sample(puzzles, count):
    return random.Random(count).sample(puzzles, count)


def test_there_are_thousands_over_every_theme_and_a_wide_range_of_ratings(puzzles):
    assert len({puzzle.id for puzzle in puzzles}) == len(puzzles) >= 3000
    themes = Counter(puzzle.theme for puzzle in puzzles)
    assert themes.keys() == THEMES.keys() == CLAIMS.keys()
    assert sum(count >= 150 for count in themes.values()) >= 6
    bands = Counter(puzzle.rating // 200 * 200 for puzzle in puzzles)
    assert all(bands[rating] >= 15 for rating in range(800, 2400, 200))


def test_each_is_small_true_to_its_theme_and_takes_more_than_one_move(puzzles):
    for puzzle in puzzles:
        board, judgements, facts = puzzle.board, puzzle.judgements, Facts(puzzle)
        assert sorted(board.all_cards()) == sorted(DECK)
        assert not auto_play(board)
        keys = judgements.undecided + judgements.lost
        assert len(set(keys)) == len(keys) <= 100
        assert position_key(board) in judgements.undecided
        assert facts.losing
        assert facts.result == "solved"
        assert CLAIMS[puzzle.theme](facts), puzzle.id
        results = {judgements.result_at(apply(board, step)) for step in distinct_steps(board)}
        assert "solved" not in results


def test_each_judgement_of_a_sample_is_a_proof_or_a_replayed_win(puzzles, solver):
    assert [fault for puzzle in sample(puzzles, 15) for fault in faults(solver, puzzle)] == []


def test_a_sample_agrees_with_exhaustive_freecell_solver(puzzles):
    chance, verdicts = random.Random(1), []
    for puzzle in sample(puzzles, 20):
        boards = reachable(puzzle)
        lost = puzzle.judgements.lost
        for key in chance.choice(lost), chance.choice(sorted(boards.keys() - set(lost))):
            verdicts.append(fc_solve.is_winnable(boards[key], most_states=50_000))
            assert verdicts[-1] in (key not in lost, None)
    assert min(verdicts.count(True), verdicts.count(False)) >= 15


@pytest.mark.parametrize("merge_alike", [False, True])
def test_random_play_solves_under_a_fifth(puzzles, merge_alike):
    chance, some = random.Random(1), sample(puzzles, 300)
    assert fmean(is_solved_at_random(each, chance, merge_alike=merge_alike) for each in some) < 0.2


def test_another_winning_line_solves_a_puzzle_too(puzzles, solver):
    for puzzle in sample(puzzles, 100):
        assert is_solved_by(puzzle, solver.solve(puzzle.board).moves)
    for puzzle in sample(puzzles, 5):
        assert is_solved_by(puzzle, fc_solve.solution_of(puzzle.board))


def test_skill_ranks_simulated_players_by_their_strength(puzzles):
    strengths = [level / 19 for level in range(20)]
    skills, _ = skills_after_play(puzzles, strengths, random.Random(1))
    assert rank_correlation(skills, strengths) >= 0.9
