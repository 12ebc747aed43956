"""What a device played offline is played again here, once, and nothing of it is trusted."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.core.management import call_command
from django.db import OperationalError, connection

from accounts.fair_use import limits
from games.api import uploading
from games.jobs import chores
from games.models import Chore, Game, Help, StoredEvent
from games.play import cached_game
from games.play.game_cache import game_cache
from games.rules.deals import deal
from games.store import writer
from games.store.read import read_records
from games.store.times import now_ms
from tests.support.device import HOUR, DeviceGame
from tests.support.rest import Rest, refusal


@pytest.fixture
def player(new_account):
    return new_account()


def times(game):
    return [record.at for record in read_records(game.id)]


def command_ids(game):
    return [record.command_id for record in read_records(game.id) if record.command_id]


def test_an_offline_win_is_stored_with_the_devices_times(player):
    game = DeviceGame(617).win()
    game.dealt["by_number"] = True
    answer = game.upload(player, account=player.user.pk)
    state = answer.json()
    assert (answer.status_code, state["status"], state["id"]) == (201, "won", game.id)
    assert (state["offline"], state["by_number"], "refused" in state) == (True, True, False)
    assert state["layout"]["columns"] == [list(cards) for cards in deal(617).columns]
    assert state["elapsed_ms"] == 1000 * len(game.commands)
    assert (times(game)[0], times(game)[-1]) == (game.dealt["at"], game.at)
    call_command("verify")


def test_a_browser_uploads_with_its_session_and_csrf_token(player, settings):
    browser, game = Rest(), DeviceGame().lose()
    browser.client.force_login(player.user)
    assert refusal(game.upload(browser)) == (403, "permission_denied")
    browser.client.get("/")
    browser.client.defaults["HTTP_X_CSRFTOKEN"] = browser.client.cookies[
        settings.CSRF_COOKIE_NAME
    ].value
    assert game.upload(browser).status_code == 201


def test_a_long_list_of_commands_is_read_in_parts(player, monkeypatch):
    monkeypatch.setattr(uploading, "COMMANDS_READ_AT_ONCE", 2)
    monkeypatch.setattr(uploading, "MOST_EVENTS", 5)
    game = DeviceGame().play("1a ab ba ab ba")
    assert game.upload(player).json()["moves"] == 5
    assert refusal(game.play("ab").upload(player)) == (413, "too_large")


def test_sending_again_adds_only_what_is_new(player):
    game = DeviceGame().add("resume").add("hint").add("hint").play("1a").add("pause")
    first = game.upload(player).json()
    again = game.upload(player)
    assert (again.status_code, again.json()) == (200, first)
    assert (first["status"], first["hints"]) == ("paused", 1)
    state = game.play("2b").add("undo").add("redo").upload(player).json()
    assert (state["moves"], state["undos"], state["hints"]) == (2, 1, 1)


def test_a_command_that_changed_nothing_is_not_played_at_a_later_position(player):
    game = DeviceGame().play("1a").add("hint").add("hint")
    player.command(game.upload(player).json(), move="2b")
    assert game.upload(player).json()["hints"] == 1


def test_an_upload_that_fails_halfway_is_finished_by_the_next(player, monkeypatch):
    game, append = DeviceGame().win(), writer.append

    def failing(changes):
        if changes[0].records[0].seq > 2:
            raise OperationalError("the disk is full")
        append(changes)

    with monkeypatch.context() as patch:
        patch.setattr(writer, "append", failing)
        assert refusal(game.upload(player)) == (503, "unavailable")
    assert 0 < len(command_ids(game)) < len(game.commands)
    assert game.upload(player).json()["elapsed_ms"] == 1000 * len(game.commands)
    assert command_ids(game) == [each["id"] for each in game.commands]


def test_tabs_that_upload_at_once_make_one_game(player):
    game = DeviceGame().add("hint").win()

    def from_a_tab(_):
        tab = Rest()
        tab.client.defaults = player.client.defaults
        try:
            return game.upload(tab)
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as tabs:
        answers = list(tabs.map(from_a_tab, range(3)))
    assert sorted(each.status_code for each in answers) == [200, 200, 201]
    assert {(each.json()["status"], "refused" in each.json()) for each in answers} == {
        ("won", False)
    }
    assert command_ids(game) == [each["id"] for each in game.commands]
    assert player.get("records").json()["easy"]["played"] == 1


def test_it_stops_at_a_refused_command_and_keeps_what_came_before(player):
    game = DeviceGame().play("1a 2a 2b")
    for status in 201, 200:
        answer = game.upload(player)
        refused = answer.json()["refused"]
        assert (answer.status_code, answer.json()["moves"]) == (status, 1)
        assert (refused["id"], refused["reason"]) == (game.commands[1]["id"], "cell_occupied")


def test_a_game_begun_online_keeps_the_servers_clock_and_its_watchers_hear(player, clock):
    game = DeviceGame(state=player.post("games", deal=1).json()).win()
    clock.shift(100)

    @async_to_sync
    async def upload_while_watched():
        watched, heard = await game_cache().current(game.id), asyncio.Event()
        watched.listeners.add(lambda _: heard.set())
        answer = await sync_to_async(game.upload)(player)
        return answer.json(), heard.is_set()

    state, was_heard = upload_while_watched()
    assert (state["offline"], state["elapsed_ms"], was_heard) == (False, 100_000, True)
    assert player.get(f"results/{game.id}").json()["listing"]["status"] == "listed"


def test_an_offline_game_goes_on_online_and_its_restart_is_not_offline(player):
    game = DeviceGame().play("1a")
    assert player.command(game.upload(player).json(), move="2b").json()["moves"] == 2
    assert not player.post(f"games/{game.id}/restart").json()["offline"]


@pytest.mark.parametrize("hours_ago", [-5, 24 * 400, 10**6, -(10**9), 10**9])
def test_a_date_that_cannot_be_right_becomes_now_and_the_pace_is_kept(player, hours_ago):
    game = DeviceGame(hours_ago=hours_ago).lose()
    game.upload(player)
    assert times(game) == [now_ms() - 2000, now_ms() - 1000, now_ms()]


def test_a_wrong_clock_is_corrected_by_the_time_of_sending(player):
    game = DeviceGame(hours_ago=4).lose()
    game.upload(player, sent_at=now_ms() - 3 * HOUR)
    assert times(game)[0] == now_ms() - HOUR


@pytest.mark.parametrize("with_deal", [True, False])
@pytest.mark.parametrize("at", [None, 0, -(2**53), 2**53])
def test_times_never_run_backwards_or_into_the_future(player, at, with_deal):
    game = DeviceGame().play("1a")
    game.upload(player)
    game.add("move", move="2b", at=at).add("abandon")
    assert game.upload(player, dealt=game.dealt if with_deal else None).status_code == 200
    assert times(game) == sorted(times(game))
    assert times(game)[-1] <= now_ms()
    assert len(player.get("history").json()["results"]) == 1


def test_a_rated_difficulty_is_checked_against_its_collection(collections, player):
    number = player.get("collections/relaxed").json()["deals"][0]
    assert DeviceGame(number, "relaxed").win().upload(player).json()["difficulty"] == "relaxed"
    assert player.get("collections/relaxed").json()["won"] == [number]
    state = DeviceGame(number, "challenge").upload(player).json()
    assert (state["difficulty"], state["unrated"]) == ("easy", "outside")


def test_bad_uploads_store_nothing(player):
    short_id = DeviceGame()
    short_id.id = "short"
    for game, reason in [
        (short_id, "bad_request"),
        (DeviceGame(0), "bad_deal"),
        (DeviceGame(1, "five-cells"), "bad_difficulty"),
        (DeviceGame().add("expire"), "bad_request"),
        (DeviceGame().add("pause", at=10**30), "bad_request"),
    ]:
        assert refusal(game.upload(player)) == (400, reason)
    assert refusal(DeviceGame().upload(player, padding="x" * 2_000_000)) == (413, "too_large")
    assert not Game.objects.exists()


def test_a_game_kept_for_one_account_goes_to_no_one_else(player, new_account, guest):
    for other in new_account(), guest:
        answer = DeviceGame().upload(other, account=player.user.pk)
        assert refusal(answer) == (403, "other_player")
    assert not Game.objects.exists()


def test_another_players_id_is_answered_as_no_game_is(player, new_account):
    game, other = DeviceGame().add("hint").play("1a"), new_account()
    missing = game.upload(other, dealt=None)
    game.upload(player, commands=[])
    for dealt in None, game.dealt, game.dealt | {"deal": 2}:
        answer = game.upload(other, dealt=dealt)
        assert (answer.status_code, answer.json()) == (404, missing.json())
    assert (StoredEvent.objects.count(), Help.objects.count()) == (1, 0)


def test_an_id_is_not_taken_over_from_another_game_of_ones_own(player):
    game = DeviceGame().play("1a")
    game.id = player.post("games", deal=1).json()["id"]
    assert refusal(game.upload(player)) == (409, "id_taken")


def test_a_guests_game_that_is_still_being_moved_is_asked_for_again(player, guest):
    game = DeviceGame().play("1a")
    game.upload(guest)
    Chore.objects.create(kind="remove", player=Game.objects.get().owner, heir=player.user)
    assert refusal(game.upload(player)) == (503, "unavailable")


def test_the_id_of_a_deleted_game_brings_nothing_of_it_back(player, new_account):
    old = player.play(player.post("games", deal=2).json(), ["1a", "2b"])
    game, other = DeviceGame().play("3a"), new_account()
    game.id = old["id"]

    @async_to_sync
    async def upload_while_cached():
        await game_cache().current(game.id)
        await sync_to_async(Game.objects.all().delete)()
        return await sync_to_async(game.upload)(other)

    state = upload_while_cached().json()
    assert (state["deal"], state["line"]) == (1, [["3a"]])


@pytest.mark.parametrize("number", [1, 2])
def test_taking_the_id_of_a_watched_game_erases_no_help(player, new_account, guest, number):
    game = DeviceGame(number)
    game.id = new_account().post("games", deal=1).json()["id"]
    for watcher in player, guest:
        watcher.get(f"games/{game.id}")
    Game.objects.all().delete()
    game.upload(guest)
    if number == 2:  # only the guest has watched
        Help.objects.filter(player=player.user).delete()
    else:
        Help.objects.exclude(player=player.user).delete()
    chores.merge_guest(Game.objects.get().owner_id, player.user)
    assert Help.objects.filter(player=player.user).exists()


def test_uploads_are_limited_in_rate_storage_and_length(player, settings, monkeypatch):
    settings.RATE_LIMITS_ON = True
    game = DeviceGame().win()
    with monkeypatch.context() as patch:
        patch.setattr(limits, "STORAGE_OF_PLAYER", limits.Allowance("stored", 7000))
        assert refusal(game.upload(player)) == (429, "rate_limited")
        assert refusal(DeviceGame().upload(player)) == (429, "rate_limited")
    assert game.upload(player).json()["status"] == "won"
    monkeypatch.setattr(cached_game, "MOST_EVENTS", 3)
    assert DeviceGame().win().upload(player).json()["refused"]["reason"] == "game_too_long"
    monkeypatch.setattr(limits, "UPLOADS", limits.Limit("uploads", "1 per minute"))
    assert [game.upload(player).status_code for _ in range(2)] == [200, 429]
