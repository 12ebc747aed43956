import time_machine

from tests.support import fc_solve
from tests.support.rest import Rest, refusal


def records(guest, difficulty="easy"):
    return guest.get("records").json()[difficulty]


def test_restart_then_win_is_two_games_and_a_repeated_winning_move_is_one_win(guest):
    state = guest.play(guest.post("games", deal=1).json(), ["1a"])
    state = guest.post(f"games/{state['id']}/restart").json()
    for move in fc_solve.solution(1):
        before, state = state, guest.command(state, move=move).json()
        if state["status"] == "won":
            break
    assert guest.command(before, move=move).json() == state
    assert records(guest) == {
        "played": 2,
        "won": 1,
        "best_moves": state["moves"],
        "best_elapsed_ms": state["elapsed_ms"],
        "best_score": state["score"],
        "hints": 0,
        "undos": 0,
        "streak": 1,
        "best_streak": 1,
    }
    assert records(guest, "hard")["played"] == records(Rest.guest())["played"] == 0


def test_a_game_left_before_its_first_move_is_not_a_loss(guest):
    guest.command(guest.post("games").json(), "abandon")
    assert records(guest)["played"] == 0


def test_a_result_names_the_bests_that_it_beat(guest):
    def win(seconds, detour):
        state = guest.post("games", deal=1).json()
        clock.shift(seconds)
        first, *rest = fc_solve.solution(1)
        there_and_back = [first[1] + "d", "d" + first[1]] * detour
        return guest.play(state, [first, *there_and_back, *rest])["id"]

    with time_machine.travel(1_800_000_000, tick=False) as clock:
        games = [win(100, 1), win(50, 1), win(200, 0), win(50, 1)]
    bests = [guest.get(f"results/{game}").json()["new_bests"] for game in games]
    assert bests == [["moves", "time", "score"], ["time", "score"], ["moves"], []]
    assert refusal(Rest.guest().get(f"results/{games[0]}")) == (404, "not_found")
