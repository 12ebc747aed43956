"""A win commits with its result, and reaches the leaderboards afterwards, through a queue."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection

from accounts.deletion import delete_player
from accounts.guests import create_guest
from games.jobs import chores
from games.models import EndedGame, GameSummary
from games.play.help_log import record_help
from games.rules.deals import deal
from games.store import following
from leaderboard import moderation, notable
from leaderboard.best_wins import BestWins
from leaderboard.models import BestWin, Result
from tests.support.games import StoredGame
from tests.support.rest import Rest
from tests.support.results import account, browser_of
from tests.support.two_writers import (
    in_a_thread,
    left_uncommitted,
    only_postgresql,
    wait_until_done_or_blocked,
)
from tests.support.worker import do_some_work


def queued():
    return list(EndedGame.objects.order_by("pk").values_list("game", flat=True))


def stored():
    return set(BestWin.objects.values_list("result", flat=True))


def listed(**query):
    return [row["game"] for row in Rest().get("leaderboards/easy", **query).json()["results"]]


def lose(player, times=1):
    return [StoredGame(player=player).play("1a").abandon().id for _ in range(times)]


@pytest.fixture
def short_batches(monkeypatch):
    monkeypatch.setattr(following, "GAMES_A_BATCH", 2)
    monkeypatch.setattr(following, "BATCHES_A_READ", 1)


@contextmanager
def second_follower(take_in):
    following.followers().append(follower := BestWins())
    follower.take_in = take_in
    try:
        yield
    finally:
        following.followers().remove(follower)


@pytest.fixture
def taken():
    """The games that a second follower has been given, in order."""
    games = []
    with second_follower(games.extend):
        yield games


def test_a_win_commits_with_its_result_and_the_worker_lists_it(new_account, win):
    game = win(new_account())
    assert (Result.objects.get().won, GameSummary.objects.get().outcome) == (True, "won")
    assert (queued(), stored()) == ([game], set())
    do_some_work()
    assert (queued(), stored()) == ([], {game})


@pytest.mark.parametrize(
    "sees",
    [
        lambda player, game: listed() == [game],
        lambda player, game: player.get(f"results/{game}").json()["listing"]["ranks"],
        lambda player, game: game in browser_of().get("/leaderboards/easy").text,
        lambda player, game: game in browser_of().get("/leaderboards/easy/rows").text,
        lambda player, game: notable.best_of_the_week()[0][1].id == game,
    ],
    ids=["anonymous", "result", "page", "rows", "best of the week"],
)
def test_every_reader_sees_a_win_at_once_without_a_worker(new_account, win, sees):
    player = new_account()
    assert sees(player, win(player))


def test_a_long_queue_is_taken_in_part_but_hides_neither_the_latest_win_nor_ones_own(
    new_account, win, short_batches, taken
):
    player, other = new_account(), account("other")
    order = [*lose(other, 5), win(player, 50), *lose(other, 2), win(new_account())]
    assert listed() == [order[-1]]
    assert player.get("leaderboards/easy").json()["you"]["rank"] == 1
    assert (taken, queued()) == (order[:4], order[4:])
    call_command("verify")
    while following.follow_some():
        pass
    assert (taken, listed()) == (order, [order[5], order[-1]])
    call_command("verify")


def test_a_batch_that_fails_changes_nothing_and_leaves_the_leaderboard_readable(new_account, win):
    def fail(game_ids):
        raise OperationalError("database or disk is full")

    earlier = win(new_account())
    following.catch_up()
    game = win(new_account(), 50)
    with second_follower(fail):
        assert (listed(), queued()) == ([earlier], [game])
    assert (listed(), queued()) == ([game, earlier], [])


def test_followers_that_run_at_once_take_each_game_once_and_in_order(store, short_batches, taken):
    order = [game for name in "abc" for game in lose(account(name), 4)]

    def follow():
        while following.follow_some():
            pass

    with ThreadPoolExecutor() as pool:
        for running in [pool.submit(in_a_thread, follow) for _ in range(3)]:
            running.result()
    assert taken == order


def test_on_sqlite_a_batch_is_written_by_the_thread_that_commits_moves(store, monkeypatch):
    threads = []
    monkeypatch.setattr(
        BestWins, "take_in", lambda *_: threads.append(threading.current_thread().name)
    )
    lose(account())
    following.follow_some()
    assert [name.startswith("writer") for name in threads] == [connection.vendor == "sqlite"]


def test_signing_in_lists_a_guests_win_and_regrades_the_accounts_queued_one(store):
    guest, player = create_guest(), account()
    first = StoredGame(player=guest).win().id
    second = StoredGame(player=player).win().id
    assert queued() == [second]
    chores.merge_guest(guest.pk, player)
    assert listed(wins="first") == [first]
    call_command("verify")


CHANGES = {
    "struck": lambda player, game: moderation.rule_on([game], "struck", None),
    "banned": lambda player, game: moderation.ban(player.pk, "", None),
    "deleted": lambda player, game: delete_player(player),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_win_that_is_withdrawn_while_it_waits_is_never_listed(new_account, win, change):
    player = new_account()
    CHANGES[change](player.user, win(player))
    call_command("verify")
    assert (listed(), queued()) == ([], [])
    call_command("verify")


def test_help_in_the_instant_of_a_queued_win_makes_it_unclean(new_account, win, clock):
    player = new_account()
    game = win(player)
    clock.shift(-1)
    record_help(player.user.pk, deal(1))
    assert (listed(), listed(wins="all")) == ([], [game])
    call_command("verify")


def test_verify_allows_for_the_queue_without_taking_it_and_still_finds_damage(new_account, win):
    player = new_account()
    win(player, 100, deal=1)
    following.catch_up()
    better = win(player, 50, deal=2)
    call_command("verify")
    BestWin.objects.filter(board="easy score 1").update(key=0)
    with pytest.raises(CommandError, match="Derived rows wrong: 1"):
        call_command("verify")
    call_command("rebuild")
    assert queued() == [better]
    assert listed() == [better]
    call_command("verify")


def test_verify_finds_a_win_that_the_queue_lost_and_rebuild_lists_it(new_account, win):
    game = win(new_account())
    EndedGame.objects.all().delete()
    with pytest.raises(CommandError, match="Derived rows wrong: 1"):
        call_command("verify")
    call_command("rebuild")
    assert listed() == [game]


@only_postgresql
def test_a_game_that_commits_after_a_later_one_is_not_skipped(new_account, win):
    slow, quick = new_account(), new_account()
    game = win(slow, 50)
    EndedGame.objects.all().delete()
    with ThreadPoolExecutor() as pool:
        with left_uncommitted(pool, lambda: EndedGame.objects.create(game_id=game)):
            later = win(quick)
            assert listed() == [later]
        assert listed() == [game, later]


@only_postgresql
@pytest.mark.parametrize("change", CHANGES)
def test_a_win_that_is_withdrawn_while_its_batch_is_being_written_is_not_left_listed(
    new_account, win, change
):
    player = new_account()
    game = win(player)
    with ThreadPoolExecutor() as pool:
        with left_uncommitted(pool, following.catch_up):
            changing = pool.submit(in_a_thread, CHANGES[change], player.user, game)
            wait_until_done_or_blocked(changing)
        changing.result()
    assert listed() == []
    call_command("verify")
