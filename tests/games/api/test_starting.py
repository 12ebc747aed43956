import pytest
import time_machine

from games.domain.difficulties import HARD
from games.models import Game
from tests.support.rest import Rest, refusal


def status(guest, state):
    return guest.get(f"games/{state['id']}").json()["status"]


def test_a_new_game_is_dealt_by_number_or_at_random(guest):
    response = guest.post("games", difficulty="Hard", deal=" #617")
    state = response.json()
    assert (response.status_code, state["deal"], state["difficulty"]) == (201, 617, "hard")
    assert (state["version"], state["head"], state["board"]["cells"]) == (1, None, [None] * 3)
    assert len({guest.post("games", difficulty="easy").json()["deal"] for _ in range(3)}) == 3
    assert status(guest, state) == "playing"


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"deal": 0}, "bad_deal"),
        ({"deal": 2**33}, "bad_deal"),
        ({"deal": ""}, "bad_deal"),
        ({"deal": True}, "bad_request"),
        ({"deal": 6.17}, "bad_request"),
        ({"dael": 617}, "bad_request"),
        ({"replaces": "\0"}, "bad_request"),
        ({"difficulty": "nightmare"}, "bad_difficulty"),
    ],
)
def test_a_bad_choice_never_gives_a_random_deal(guest, body, reason):
    assert refusal(guest.post("games", body)) == (400, reason)
    assert not Game.objects.exists()


def test_new_deal_abandons_the_game_that_it_replaces(guest):
    first = guest.play(guest.post("games", deal=1).json(), ["1a"])
    second = guest.post("games", deal=2, replaces=first["id"]).json()
    assert status(guest, first) == "abandoned"
    assert [game["id"] for game in guest.get("games").json()["results"]] == [second["id"]]


def test_restart_is_a_new_game_on_the_same_layout(guest):
    first = guest.post("games", deal=5, difficulty="hard").json()
    guest.command(guest.play(first, ["1a"]), "undo")
    second = guest.post(f"games/{first['id']}/restart").json()
    assert (second["board"], second["difficulty"]) == (first["board"], "hard")
    assert (status(guest, first), status(guest, second)) == ("abandoned", "playing")


def test_studying_the_deal_costs_its_time_restart_or_not(guest):
    with time_machine.travel(1_800_000_000, tick=False) as clock:
        game = guest.post("games", deal=617).json()["id"]
        clock.shift(60)
        for again in (
            guest.post(f"games/{game}/restart"),
            guest.post("games", deal=617, replaces=game),
            guest.post("table", deal=617),
        ):
            assert (again.json()["id"], again.json()["elapsed_ms"]) == (game, 60_000)


def test_a_shared_link_leaves_the_game_on_the_table_waiting(guest):
    waiting = guest.play(guest.post("table").json(), ["1a"])
    linked = guest.post("table", deal=617)
    assert (linked.status_code, status(guest, waiting)) == (201, "paused")
    linked = guest.play(linked.json(), ["1a"])
    assert guest.post("table").json()["id"] == linked["id"]
    guest.command(linked, "abandon")
    resumed = guest.post("table")
    assert (resumed.status_code, resumed.json()["line"]) == (200, [["1a"]])


def test_nobody_else_can_replace_or_restart_a_game(guest):
    state = guest.post("games", deal=1).json()
    other = Rest.guest()
    assert refusal(other.post("games", replaces=state["id"])) == (403, "not_your_game")
    assert refusal(other.post(f"games/{state['id']}/restart")) == (403, "not_your_game")
    assert (Game.objects.count(), status(guest, state)) == (1, "playing")


def test_a_game_without_a_move_never_displaces_one_with_moves(clock, guest):
    def opened():
        clock.shift(1)
        return guest.post("table").json()["id"]

    guest.post("games", deal=1)
    clock.shift(1)
    played = guest.post("games", deal=2).json()
    assert opened() == played["id"]
    guest.play(played, ["1a"])
    clock.shift(1)
    linked = guest.post("table", deal=3).json()
    assert opened() == played["id"]
    guest.play(linked, ["1a"])
    assert opened() == linked["id"]


def test_a_game_keeps_the_cells_of_its_first_event_whatever_its_difficulty_now_means(
    guest, monkeypatch
):
    game = guest.post("games", deal=1, difficulty="hard").json()
    monkeypatch.setitem(vars(HARD), "cells", 1)
    guest.post(f"games/{game['id']}/commands", type="move", id="m", move="1c")
    again = guest.post(f"games/{game['id']}/restart").json()
    assert again["id"] != game["id"]
    assert again["board"] == game["board"]


def test_new_deal_gives_a_short_number_and_a_contest_a_long_one(guest):
    for difficulty in "easy", "hard":
        assert 1 <= guest.post("games", difficulty=difficulty).json()["deal"] <= 1_000_000
        contest = guest.post("contests", difficulty=difficulty).json()["id"]
        assert guest.post(f"contests/{contest}/close").json()["deal"] > 1_000_000


@pytest.mark.parametrize("is_restart", [True, False])
def test_a_game_is_not_given_up_after_a_move_that_the_caller_had_not_seen(guest, is_restart):
    def give_up(after):
        if is_restart:
            return guest.post(f"games/{state['id']}/restart", after=after)
        return guest.post("games", deal=2, replaces=state["id"], after=after)

    state = guest.play(guest.post("games", deal=1).json(), ["1a"])
    assert refusal(give_up(None)) == (409, "stale")
    assert (Game.objects.count(), status(guest, state)) == (1, "playing")
    assert (give_up(state["head"]).status_code, status(guest, state)) == (201, "abandoned")


@pytest.mark.parametrize("choice", [{}, {"deal": 1}])
def test_a_game_and_its_restart_remember_whether_the_deal_was_chosen_by_number(guest, choice):
    first = guest.play(guest.post("games", **choice).json(), ["1a"])
    again = guest.post(f"games/{first['id']}/restart").json()
    assert guest.get(f"games/{first['id']}").json()["by_number"] is bool(choice)
    assert again["by_number"] is bool(choice)


def test_replacing_a_game_with_a_number_already_begun_takes_that_game_up(guest):
    begun, current = (guest.post("games", deal=number).json()["id"] for number in (2, 1))
    answer = guest.post("games", deal=2, replaces=current)
    assert (answer.status_code, answer.json()["id"]) == (200, begun)
    assert guest.get(f"games/{current}").json()["status"] == "abandoned"
    assert guest.post("games", deal=2).json()["id"] != begun
