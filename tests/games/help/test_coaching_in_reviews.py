import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.models import Review
from games.rules.board import Board
from games.rules.deals import deal
from games.rules.moves import apply, legal_steps, play
from games.solver.over_par import Place, account_for
from games.solver.second_try import is_shuffle
from games.solver.slips import Slip, tidy
from tests.games.help.test_reviews import imported, review
from tests.support import fc_solve
from tests.support.planted import planted_loss
from tests.support.rest import refusal


def totals(parts):
    return {part["kind"]: part["moves"] for part in parts}


COLUMNS = ["KD 2C 6S", "9H 8C", "7H", "7D", "KS JH TC", "QS", "KC", "KH"]
BOARD = Board(tuple(tuple(column.split()) for column in COLUMNS), (None,) * 4)


@pytest.mark.parametrize(
    ("moves", "slips"),
    [
        ("1a 2b", []),
        ("1a ab ba", [("repeated", 2, 3, 2)]),
        ("1a 2b a3", [("parked", 1, 3, 1)]),
        ("2a 1b a2", [("parked", 1, 3, 2)]),
        ("13 2a 34", [("moved_twice", 1, 3, 1)]),
        ("1a 1b a3", [("parked", 1, 3, 1)]),
        ("5a 56 a6", [("split_run", 1, 3, 2)]),
    ],
)
def test_a_slip_is_named_with_its_place(moves, slips):
    found, _ = tidy(BOARD, moves.split())
    assert [(slip.kind, slip.at, slip.until, slip.cost) for slip in found] == slips


@settings(max_examples=60, deadline=None)
@given(st.integers(1, 10**6), st.integers(0, 4), st.integers(), st.integers(-20, 200))
def test_the_parts_add_up_and_the_line_without_its_slips_ends_alike(number, cells, seed, over):
    board, moves, chance = deal(number, cells), [], random.Random(seed)
    while len(moves) < 60 and (steps := list(legal_steps(board))):
        board = apply(board, step := chance.choice(steps))
        moves.append(step.text)
    slips, shorter = tidy(deal(number, cells), moves)
    assert len(moves) - len(shorter) == sum(slip.cost for slip in slips)
    assert play(deal(number, cells), shorter).in_standard_order() == board.in_standard_order()

    detours = [Place(at, chance.randint(3, 9), better="1a") for at in range(1, len(moves), 4)]
    parts = account_for(over, slips, detours)
    assert sum(part.moves for part in parts) == over
    assert all(0 < sum(place.cost for place in part.places) <= part.moves for part in parts[:-1])


def test_a_move_that_is_both_a_slip_and_a_detour_is_counted_once():
    slips = [Slip("parked", 2, 5, 1, "8C"), Slip("repeated", 7, 10, 4, "8C")]
    parts = account_for(12, slips, [Place(2, 6, better="1a"), Place(8, 3, better="1a")])
    expected = [("detours", 5), ("repeated", 4), ("parked", 1), ("rest", 2)]
    assert [(part.kind, part.moves) for part in parts] == expected


def test_a_wins_review_accounts_for_every_move_over_par(guest):
    found = review(guest, imported(guest, 1, fc_solve.solution(1)))
    parts = totals(found["over_par"])
    assert sum(parts.values()) == found["moves"] - found["par"] > 0
    [detours] = [part["places"] for part in found["over_par"] if part["kind"] == "detours"]
    assert all(place["better"] and place["reason"] for place in detours)

    at_par = review(guest, imported(guest, 1, found["best_line"]))
    assert sum(totals(at_par["over_par"]).values()) == 0


@pytest.mark.parametrize("seed", range(3))
def test_the_answer_keeps_the_win_and_ends_with_a_move_that_decides(guest, solver, seed):
    number, cells, moves, fatal = planted_loss(solver, random.Random(seed))
    state = imported(guest, number, moves, cells=cells)
    found = review(guest, state)
    answer = [each["move"] for each in found["answer"]["moves"]]
    assert (found["over_par"], answer[0]) == (None, found["saving_move"])
    board = play(deal(number, cells), moves[: fatal - 1])
    shuffles = [is_shuffle(board, board := play(board, [move])) for move in answer]
    assert shuffles == [True] * (len(answer) - 1) + [False]

    def tried(moves):
        return guest.post(f"games/{state['id']}/review/try", after=fatal - 1, moves=moves).json()

    kept, lost = tried(answer), tried([moves[fatal - 1]])
    assert (kept["verdict"], lost["verdict"]) == ("winnable", "lost")
    assert kept["reason"]
    assert lost["reason"] == found["answer"]["mistake"]["reason"] is not None


def test_a_try_that_cannot_be_played_is_refused(guest):
    path = f"games/{imported(guest, 1, ['1a'])['id']}/review/try"
    assert refusal(guest.post(path, after=1, moves=["2a"]))[1] == "cell_occupied"
    assert guest.post(path, after=2, moves=["2b"]).status_code == 404
    for moves in [], ["ab", "ba"] * 51:
        assert guest.post(path, after=1, moves=moves).status_code == 400


def test_a_review_stored_by_an_earlier_release_is_worked_out_again(guest):
    state = imported(guest, 1, ["6a"])
    found = review(guest, state)
    earlier = {key: found[key] for key in found.keys() - {"answer", "over_par"}}
    Review.objects.update(findings=json.dumps(earlier))
    assert review(guest, state) == found
