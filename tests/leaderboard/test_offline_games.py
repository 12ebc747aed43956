"""Games begun offline count for their player alone, and their dates can harm no leaderboard."""

import pytest
from django.core.management import call_command

from curation.player_findings import findings_by_deal
from games.store.times import now_ms
from leaderboard import notable
from leaderboard.models import Result
from tests.support.device import HOUR, DeviceGame
from tests.support.results import browser_of


@pytest.fixture
def player(new_account):
    yield new_account()
    call_command("verify")


def listing(player, game_id):
    return player.get(f"results/{game_id}").json()["listing"]


def is_on(player, wins):
    return bool(player.get("leaderboards/easy", wins=wins).json()["results"])


def test_they_join_the_players_own_figures_in_the_order_of_play(player):
    games = [
        DeviceGame(1, hours_ago=4).win(),
        DeviceGame(2, hours_ago=3).lose(),
        DeviceGame(3, hours_ago=2).win(),
        DeviceGame(4, hours_ago=1).win(),
    ]
    for index in 3, 0, 2, 1:
        games[index].upload(player)
    call_command("rebuild")
    history = player.get("history").json()["results"]
    assert [(row["deal"], row["offline"]) for row in history] == [(n, True) for n in (4, 3, 2, 1)]
    records = player.get("records").json()["easy"]
    assert [records[name] for name in ("played", "won", "streak", "best_streak")] == [4, 3, 2, 2]
    deals = player.get("maps/easy", deal=1).json()
    assert (deals["won"], deals["lost"]) == ([1, 3, 4], [2])


def test_they_are_marked_wherever_they_are_shown(player):
    won, lost = DeviceGame().win(), DeviceGame(2).lose()
    for game in won, lost:
        game.upload(player)
    told = listing(player, won.id)
    assert (told["status"], told["ranks"], "offline" in told["why"]) == ("offline", [], True)
    browser = browser_of(player.user)
    assert browser.get("/profile").text.count("Played offline") == 2
    assert "Offline · Easy" in browser.get(f"/games/{won.id}/replay").text


def test_they_are_on_no_leaderboard_or_public_list(collections, player):
    number = player.get("collections/relaxed").json()["deals"][0]
    too_fast = DeviceGame().win()
    for command in too_fast.commands:
        command["at"] = too_fast.at
    too_fast.dealt["at"] = too_fast.at
    for game in too_fast, DeviceGame(number, "relaxed").win(), DeviceGame(hours_ago=0).play("1a"):
        game.upload(player)
    assert not is_on(player, "all")
    assert not player.get("leaderboards/relaxed", wins="all").json()["results"]
    assert notable.recent() == notable.at_or_under_par() == notable.best_of_the_week() == []
    assert not player.get("live").json()["games"]
    assert not Result.objects.filter(too_fast=True).exists()
    assert not findings_by_deal()


def test_a_game_that_really_came_first_is_the_first_try(player, win):
    win(player)
    assert is_on(player, "first")
    DeviceGame().lose().upload(player)
    assert (is_on(player, "first"), is_on(player, "clean")) == (False, True)


@pytest.mark.parametrize("hours_slow", [3, 24 * 365 * 20])
def test_a_slow_clock_takes_nothing_from_an_earlier_win(player, win, clock, hours_slow):
    win(player)
    clock.shift(7200)
    game = DeviceGame(hours_ago=1 + hours_slow).add("hint").lose()
    # The clock that is years out has been put right by the time that the device sends.
    game.upload(player, sent_at=now_ms() - 3 * HOUR * (hours_slow == 3))
    assert is_on(player, "first")


def test_a_hint_on_the_device_is_help_with_the_deal_from_then_on(player, win):
    win(player)
    assert is_on(player, "clean")
    before, hinted = DeviceGame(hours_ago=3).win(), DeviceGame(hours_ago=2).add("hint").lose()
    after = DeviceGame().win()
    for game in before, after, hinted:
        game.upload(player)
    assert [listing(player, game.id)["clean"] for game in (before, after)] == [True, False]
    assert not is_on(player, "clean")


def test_a_hint_counts_even_after_a_refused_command(player, win):
    DeviceGame().play("1a 2a").add("hint").upload(player)
    assert not listing(player, win(player))["clean"]


def test_a_hint_counts_when_the_moves_after_it_arrived_first(player, clock):
    game = DeviceGame(state=player.post("games", deal=1).json(), hours_ago=-1).add("hint").win()
    clock.shift(100)
    game.upload(player, commands=game.commands[1:])
    assert is_on(player, "clean")
    clock.shift(100)
    game.upload(player)
    assert not is_on(player, "clean")


def test_a_win_cannot_be_dated_before_help_that_the_server_gave(player, new_account, clock):
    early, late = DeviceGame(hours_ago=3).win(), DeviceGame(hours_ago=2).win()
    early.upload(player)
    late.upload(player, commands=[])
    clock.shift(60)
    player.get(f"games/{new_account().post('games', deal=1).json()['id']}")
    clock.shift(60)
    late.upload(player)
    call_command("rebuild")
    assert [listing(player, game.id)["clean"] for game in (early, late)] == [True, False]


def test_offline_play_of_a_paused_game_is_added_to_its_time(player, clock):
    game = DeviceGame(state=player.post("games", deal=1).json()).add("pause")
    game.upload(player)
    for seconds, command in enumerate(game.win().commands):
        command["elapsed_ms"] = 1000 * seconds
    clock.shift(3600)
    for _ in range(2):
        assert game.upload(player).json()["elapsed_ms"] == 1000 * seconds
    call_command("rebuild")
    assert Result.objects.get().elapsed_ms == 1000 * seconds
    assert listing(player, game.id)["status"] == "listed"
    assert player.get(f"games/{game.id}/replay").json()["events"][-1]["ms"] == 1000 * seconds


@pytest.mark.parametrize("hours_fast", [0, 3])
@pytest.mark.parametrize(("hint_second", "is_clean"), [(50, False), (150, True)])
def test_a_hint_in_a_game_won_elsewhere_counts_from_when_it_was_given(
    player, clock, hint_second, is_clean, hours_fast
):
    state, error = player.post("games", deal=1).json(), hours_fast * HOUR
    away = DeviceGame(state=state).play("1a").add("hint", at=now_ms() + 1000 * hint_second + error)
    clock.shift(100)
    DeviceGame(state=state).win().upload(player)
    clock.shift(100)
    assert away.upload(player, sent_at=now_ms() + error).json()["refused"]["reason"] == "game_over"
    assert is_on(player, "clean") == is_clean


def test_a_hint_is_never_dated_before_its_game(player, win, clock):
    win(player)
    clock.shift(100)
    DeviceGame(state=player.post("games", deal=1).json()).add("hint").upload(player)
    assert is_on(player, "clean")
