import pytest

from games.jobs import solver_lanes
from games.models import Help
from games.rules.deals import deal
from games.solver import dealing
from games.solver.outcomes import Budget
from tests.support.processes import wait_until
from tests.support.rest import Rest, refusal


def hint(guest, state, **body):
    return guest.post(f"games/{state['id']}/hint", **body)


def current(guest, state):
    return guest.get(f"games/{state['id']}").json()


def test_following_hints_wins(guest):
    state, left = guest.post("games", deal=1941).json(), []
    while state["status"] != "won":
        answer = hint(guest, state).json()
        assert (answer["verdict"], answer["head"]) == ("winning", state["head"])
        left.append(answer["moves_to_win"])
        state = guest.command(state, move=answer["move"]).json()
    assert left == list(range(left[0], left[0] - len(left), -1))
    assert guest.get(f"results/{state['id']}").json()["hints"] == len(left)
    assert refusal(hint(guest, state)) == (409, "game_over")


def test_a_position_is_charged_once_and_a_hint_resumes_the_clock(guest):
    state = guest.play(guest.post("games", deal=1).json(), ["1a"])
    hint(guest, state)
    hint(guest, state, deeper=True)
    state = guest.play(state, ["ab"])
    guest.command(state, "pause", id="pause")
    hint(guest, state)
    after = current(guest, state)
    assert (after["hints"], after["status"], after["head"]) == (1, "playing", state["head"])
    hint(guest, guest.play(after, ["2a"]))
    assert current(guest, state)["hints"] == 2


def test_after_lost_one_undo_command_rewinds_to_a_win(guest):
    state = guest.play(guest.post("games", deal=1941).json(), ["2a", "2b", "2c", "2d"])
    answer = hint(guest, state).json()
    assert (answer["verdict"], answer["move"]) == ("lost", None)
    assert refusal(guest.command(state, "undo", turns=10**30)) == (409, "nothing_to_undo")
    state = guest.command(state, "undo", id="rewind", turns=answer["rewind"]).json()
    assert (state["head"], state["undos"]) == ("rewind", answer["rewind"])
    assert hint(guest, state).json()["verdict"] == "winning"


def test_only_the_owner_may_ask_look_or_cancel(guest):
    state, other = guest.post("games", deal=1).json(), Rest.guest()
    path = f"/api/v1/games/{state['id']}/hint"
    for response in hint(other, state), other.client.get(path), other.client.delete(path):
        assert refusal(response) == (403, "not_your_game")
    assert refusal(hint(guest, state, deeper="yes")) == (400, "bad_request")
    assert current(guest, state)["version"] == 1


@pytest.mark.parametrize(
    ("number", "difficulty", "winnable"),
    [(617, "easy", True), (617, "hard", False), (11982, "easy", False), (-2, "easy", False)],
)
def test_a_typed_number_is_dealt_and_its_verdict_told(
    guest, number, difficulty, winnable, monkeypatch
):
    monkeypatch.setattr(dealing, "THOROUGH", Budget(seconds=90))  # however busy the machine is
    assert guest.post("games", deal=number, difficulty=difficulty).json()["deal"] == number
    assert Rest().get(f"deals/{number}", difficulty=difficulty).json()["winnable"] is winnable


def test_new_deal_passes_over_unwinnable_deals(solver, monkeypatch):
    draws = iter([617, 169, 1])
    monkeypatch.setattr(dealing.secrets, "choice", lambda _: next(draws))
    assert dealing.random_winnable(solver, cells=3) == 1


def test_new_deal_comes_from_the_solver_once_it_is_ready(guest, solver, monkeypatch):
    monkeypatch.setattr(dealing, "reserve", lambda cells: [])
    solver_lanes.QUICK.process.start()
    wait_until(lambda: solver_lanes.QUICK.process.is_ready, "the solver")
    for _ in range(5):
        number = guest.post("games", difficulty="hard").json()["deal"]
        assert solver.solve(deal(number, 3)).verdict == "solved"


def test_a_hint_that_the_solver_has_no_room_for_is_not_charged(guest, monkeypatch):
    state = guest.post("games", deal=1).json()
    monkeypatch.setattr("games.jobs.solver_lanes.MOST_JOBS", 0)
    assert refusal(guest.post(f"games/{state['id']}/hint")) == (503, "solver_busy")
    assert (guest.get(f"games/{state['id']}").json()["hints"], Help.objects.count()) == (0, 0)


def test_can_i_still_win_tells_no_move_and_shares_its_charge_with_the_hint(guest):
    state = guest.post("games", deal=1941).json()
    answer = hint(guest, state, verdict_only=True).json()
    told = {name for name, value in answer.items() if value}
    assert told == {"type", "id", "version", "verdict", "explanation"}
    assert (answer["verdict"], " of " in answer["explanation"]) == ("winning", False)
    assert (current(guest, state)["hints"], Help.objects.count()) == (1, 1)
    assert hint(guest, state).json()["move"]
    assert current(guest, state)["hints"] == 1

    state = guest.play(state, ["2a", "2b", "2c", "2d"])
    answer = hint(guest, state, verdict_only=True).json()
    assert (answer["verdict"], answer["rewind"] > 0) == ("lost", True)
    assert refusal(hint(Rest.guest(), state, verdict_only=True)) == (403, "not_your_game")


def test_can_i_still_win_does_not_guess(guest):
    answer = hint(guest, guest.post("games", deal=-2).json(), verdict_only=True).json()
    assert (answer["verdict"], answer["move"], answer["can_deepen"]) == ("unknown", None, True)
