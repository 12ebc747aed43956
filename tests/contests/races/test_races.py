import pytest
from django.core.management import call_command

from contests.models import Contest
from games.models import GameSummary
from leaderboard.models import Result
from tests.support.rest import Rest, refusal


@pytest.fixture
def race(host):
    return host.post("contests", kind="race", deal=1).json()["id"]


@pytest.fixture
def racers(race, host, guest, clock):
    """Two, at the starting signal."""
    for racer in host, guest:
        racer.post(f"races/{race}/seat", ready=True)
    clock.shift(5)
    return host, guest


def of_racers(viewer, race, field):
    return [racer[field] for racer in viewer.get(f"races/{race}").json()["racers"]]


def test_the_countdown_starts_when_all_are_ready_and_hides_the_cards(race, host, guest, clock):
    assert host.post(f"races/{race}/seat", ready=True).json()["status"] == "lobby"
    assert guest.post(f"races/{race}/seat", name="Ada").json()["status"] == "lobby"
    counting = guest.post(f"races/{race}/seat", ready=True).json()
    assert (counting["status"], counting["starts_ms"] - counting["now_ms"]) == ("countdown", 5000)
    assert of_racers(Rest(), race, "player") == ["player1", "Ada"]
    assert of_racers(Rest(), race, "board") == [None, None]
    assert refusal(guest.post(f"contests/{race}/attempt")) == (409, "not_started")
    assert refusal(guest.delete(f"races/{race}/seat")) == (409, "race_started")
    clock.shift(8)
    assert guest.post(f"contests/{race}/attempt").json()["elapsed_ms"] == 3000
    latecomer = Rest.guest()
    assert refusal(latecomer.post(f"races/{race}/seat")) == (409, "race_started")
    assert refusal(latecomer.post(f"contests/{race}/attempt")) == (403, "not_a_racer")
    assert GameSummary.objects.count() == 1


def test_a_lobby_holds_ten_and_two_who_are_ready_may_leave_the_rest(race, host):
    others = [Rest.guest() for _ in range(10)]
    answers = [other.post(f"races/{race}/seat") for other in others]
    assert refusal(answers.pop()) == (409, "race_full")
    assert others[0].delete(f"races/{race}/seat").status_code == 204
    host.post(f"races/{race}/seat", ready=True)
    assert refusal(host.post(f"races/{race}/start")) == (409, "not_ready")
    others[-1].post(f"races/{race}/seat", ready=True)
    assert refusal(others[1].post(f"races/{race}/start")) == (409, "not_ready")
    started = host.post(f"races/{race}/start").json()
    assert (started["status"], len(started["racers"])) == ("countdown", 2)


def test_spectators_see_boards_late_and_racers_see_only_progress(race, racers, clock, stranger):
    states = [racer.post(f"contests/{race}/attempt").json() for racer in racers]
    clock.shift(1)
    moved = racers[0].play(states[0], ["6a", "6b", "6h"])
    clock.shift(9)
    assert of_racers(racers[1], race, "board") == [None, None]
    assert of_racers(racers[1], race, "cards_home") == [1, 0]
    assert of_racers(stranger, race, "board") == [states[0]["board"]] * 2
    assert refusal(stranger.get(f"games/{moved['id']}")) == (403, "contest_not_over")
    clock.shift(1)
    assert of_racers(stranger, race, "board") == [moved["board"], states[1]["board"]]


def test_a_private_racers_board_and_race_are_not_on_show(race, racers, stranger):
    for racer in racers:
        racer.post(f"contests/{race}/attempt")
    assert [each["id"] for each in stranger.get("live").json()["races"]] == [race]
    racers[0].user.private_games = True
    racers[0].user.save()
    assert [bool(board) for board in of_racers(stranger, race, "board")] == [False, True]
    assert stranger.get("live").json()["races"] == []


def test_the_first_to_finish_wins_whatever_the_moves(race, racers, finish, stranger):
    finish(racers[1], race, detours=3)
    assert stranger.get(f"races/{race}").json()["status"] == "open"
    finish(racers[0], race)
    assert of_racers(stranger, race, "rank") == [2, 1]
    page = stranger.get(f"contests/{race}").json()
    assert (page["status"], page["deal"]) == ("closed", 1)


def test_two_finishes_in_one_instant_have_one_order_for_all_and_after_rebuild(
    race, racers, finish, stranger
):
    for racer in reversed(racers):
        finish(racer, race, seconds=0)
    assert len(set(Result.with_contests.values_list("finished_at", "moves"))) == 1

    def orders():
        own = [racer.get(f"contests/{race}").json()["you"]["rank"] for racer in racers]
        return [own, *(of_racers(viewer, race, "rank") for viewer in (*racers, stranger))]

    assert orders() == [[1, 2]] * 4
    Result.with_contests.all().delete()
    call_command("rebuild")
    assert orders() == [[1, 2]] * 4


def test_there_is_one_rematch_on_a_new_deal_for_those_who_have_finished(race, racers):
    states = [racer.post(f"contests/{race}/attempt").json() for racer in racers]
    assert refusal(racers[0].post(f"races/{race}/rematch")) == (409, "still_racing")
    assert refusal(Rest.guest().post(f"races/{race}/rematch")) == (403, "not_a_racer")
    asked = set()
    for racer, state in zip(racers, states, strict=True):
        racer.command(state, "abandon")
        asked.add(racer.post(f"races/{race}/rematch").json()["id"])
    [rematch] = asked
    assert racers[1].get(f"races/{race}").json()["rematch"] == rematch
    assert of_racers(racers[0], rematch, "status") == ["waiting", "waiting"]
    assert Contest.objects.get(pk=rematch).deal != 1


def test_spectating_is_help_with_the_deal(race, racers, new_account):
    racers[0].post(f"contests/{race}/attempt")
    spectator = new_account()
    for viewer in racers[0], spectator:
        viewer.get(f"races/{race}")
    assert (racers[0].user.help.count(), spectator.user.help.count()) == (0, 1)


def test_a_racer_who_never_takes_the_cards_is_not_waited_for_long(race, racers, finish, clock):
    finish(racers[0], race, seconds=200)
    views = f"races/{race}", f"contests/{race}"
    assert [racers[0].get(view).json()["status"] for view in views] == ["open"] * 2
    clock.shift(100)
    assert [racers[0].get(view).json()["status"] for view in views] == ["closed"] * 2
    assert refusal(racers[1].post(f"contests/{race}/attempt")) == (409, "contest_closed")
