import random

import pytest
import time_machine

from games.rules.deals import deal
from games.rules.moves import play
from games.solver import review as reviewing
from games.solver.outcomes import Budget
from tests.support import fc_solve
from tests.support.catalogue import human_solutions
from tests.support.planted import planted_loss
from tests.support.rest import Rest, refusal
from tests.support.worker import do_some_work


def imported(guest, number, moves, **fields):
    return guest.post("imports", deal=number, solution=" ".join(moves), **fields).json()


def review(guest, state):
    path = f"games/{state['id']}/review"
    assert guest.get(path).json() == {"progress": 0}
    assert (guest.get(path).status_code, do_some_work()) == (202, True)
    return guest.get(path).json()


def test_no_position_along_a_published_solution_is_faulted(guest):
    for number, moves in human_solutions():
        state = imported(guest, number, [moves])
        found = review(guest, state)
        assert (found["fatal_move"], len(found["positions"])) == (None, state["moves"] + 1)
        assert {position["verdict"] for position in found["positions"]} == {"winnable"}
        assert found["positions"][-1]["distance"] == 0
        assert len(found["best_line"]) == found["par"]
        assert play(deal(int(number)), found["best_line"]).is_won


@pytest.mark.parametrize("seed", range(8))
def test_a_planted_losing_move_is_the_one_named(guest, solver, seed):
    number, cells, moves, fatal = planted_loss(solver, random.Random(seed))
    found = review(guest, imported(guest, number, moves, cells=cells))
    assert found["fatal_move"] == fatal
    verdicts = [position["verdict"] for position in found["positions"]]
    assert verdicts == ["winnable"] * fatal + ["lost"] * (len(moves) + 1 - fatal)
    saved = play(deal(number, cells), [*moves[: fatal - 1], found["saving_move"]])
    assert solver.solve(saved).verdict == "solved"


def test_a_deal_that_was_never_winnable_has_no_losing_move(guest):
    found = review(guest, imported(guest, 11982, ["1a", "2b"]))
    assert (found["fatal_move"], found["par"]) == (None, None)
    assert {position["verdict"] for position in found["positions"]} == {"lost"}


def test_a_move_is_not_blamed_across_a_position_that_is_undecided(solver, monkeypatch):
    boards = [deal(1), deal(11982), deal(-1)]
    assert reviewing.find_turning(solver, boards).lost == 1
    for budget in "THOROUGH", "PROOF":
        monkeypatch.setattr(reviewing, budget, Budget(steps=30_000))
    found = reviewing.findings(["1a", "2b"], reviewing.find_turning(solver, boards), [None], [])
    assert [position.verdict for position in found.positions] == ["winnable", "unknown", "lost"]
    assert found.fatal_move is None


def test_distances_are_those_of_real_lines_and_a_detour_is_named(guest):
    state = imported(guest, 1, fc_solve.solution(1))
    found = review(guest, state)
    distances = [position["distance"] for position in found["positions"]]
    assert all(52 - i <= distance <= state["moves"] - i for i, distance in enumerate(distances))
    for detour in found["detours"]:
        assert detour["cost"] == 1 + distances[detour["at"]] - distances[detour["at"] - 1] >= 3
    assert found["detours"]


def test_a_review_is_kept_until_the_line_changes(guest):
    state = imported(guest, 1, ["6a"])
    path, other = f"games/{state['id']}/review", Rest.guest()
    first = review(guest, state)
    assert (guest.get(path).json(), do_some_work()) == (first, False)
    assert refusal(other.get(path)) == (403, "game_not_over")
    guest.command(guest.play(state, ["6b"]), "abandon")
    assert review(other, state)["moves"] == 2


def test_a_replay_holds_what_changed_the_board_with_the_games_own_clock(guest):
    with time_machine.travel(1_800_000_000, tick=False) as clock:
        state = guest.post("games", deal=1).json()
        for seconds, kind, fields in [
            (2, "move", {"move": "6a"}),
            (1, "pause", {}),
            (60, "undo", {}),
        ]:
            clock.shift(seconds)
            state = guest.command(state, kind, **fields).json()
    events = Rest().get(f"games/{state['id']}/replay").json()["events"]
    assert events == [{"type": "moved", "ms": 2000, "move": "6a"}, {"type": "undone", "ms": 3000}]
