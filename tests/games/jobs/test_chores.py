"""Work on a large history goes in pieces, and survives being cut short."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import OperationalError

from accounts.deletion import delete_player
from accounts.guests import create_guest
from accounts.models import User
from games.jobs import chores, removal
from games.models import Chore, Game, StoredEvent
from games.play.from_threads import current_game, on_the_loop
from games.play.game_cache import game_cache
from games.store import following
from leaderboard import moderation
from leaderboard.models import BestWin
from tests.support.games import StoredGame
from tests.support.results import account
from tests.support.worker import do_some_work

GAMES = chores.FEW_GAMES + 5


def with_history(player):
    for number in range(1, GAMES):
        StoredGame(number, player=player).play("1a").abandon()
    StoredGame(1, player=player).win()
    following.catch_up()


def finish_chores():
    while do_some_work():
        pass
    assert not Chore.objects.exists()
    call_command("verify")


def test_a_large_account_is_shut_at_once_and_gone_soon(store):
    player = account(email="player1@example.com")
    with_history(player)
    delete_player(player)
    left = User.objects.get()
    assert (left.is_active, left.private_games, left.email) == (False, True, "")
    assert account().username == "player1"
    call_command("verify")
    finish_chores()
    assert [each.objects.count() for each in (User, Game, StoredEvent, BestWin)] == [1, 0, 0, 0]


def test_a_large_guest_has_merged_when_signing_in_returns(store):
    guest, player = create_guest(), account()
    with_history(guest)
    chores.merge_guest(guest.pk, player)
    assert (player.games.count(), BestWin.objects.exists()) == (GAMES, True)
    assert list(User.objects.all()) == [player]
    call_command("verify")


def test_a_merge_that_is_cut_short_is_finished_by_the_worker(clock, monkeypatch):
    guest, player = create_guest(), account()
    StoredGame(player=guest).win()

    def fail(*arguments):
        raise OperationalError

    with monkeypatch.context() as broken:
        broken.setattr(removal, "regrading", fail)
        chores.merge_guest(guest.pk, player)
    assert (BestWin.objects.exists(), Chore.objects.count()) == (False, 1)
    call_command("verify")
    clock.shift(timedelta(seconds=7))
    finish_chores()
    assert (player.games.count(), BestWin.objects.exists()) == (1, True)


def test_a_ban_on_a_large_account_and_its_lifting_take_effect_at_once(store):
    player = account()
    with_history(player)
    moderation.ban(player.pk, "", None)
    assert not BestWin.objects.exists()
    moderation.lift_ban(player.pk)
    assert BestWin.objects.exists()


def test_no_piece_of_a_purge_takes_more_than_its_events(store, monkeypatch):
    monkeypatch.setattr(removal, "EVENTS_PURGED_A_PIECE", 40)
    guest = create_guest()
    for _ in range(12):
        StoredGame(player=guest).play("1a ab ba")
    left = [StoredEvent.objects.count()]
    left += [StoredEvent.objects.count() for _ in removal.purging([guest.pk])]
    assert (max(map(int.__sub__, left, left[1:])), left[-1]) == (8, 0)


@pytest.mark.parametrize("form", ["replay", "export.json", "export.txt"])
def test_a_long_game_reads_the_same_through_the_side_process(guest, form, monkeypatch):
    state = guest.post("imports", deal=1, solution="1a" + " ab ba" * 400).json()
    guest.command(state, "abandon")
    aside = guest.get(f"games/{state['id']}/{form}")
    monkeypatch.setattr("games.api.replaying.FEW_EVENTS", 10**6)
    assert (aside.status_code, aside.content) == (
        200,
        guest.get(f"games/{state['id']}/{form}").content,
    )
    call_command("verify")


def test_games_in_memory_are_counted_by_size(guest, monkeypatch):
    ids = [
        guest.post("imports", deal=1, solution="1a" + " ab ba" * 90).json()["id"] for _ in "abcd"
    ]
    monkeypatch.setattr("games.play.game_cache.RECENT_BYTES", 2.5 * current_game(ids[0]).size)

    async def kept():
        for game_id in ids:
            await game_cache().current(game_id)
        return list(game_cache()._recent)

    assert on_the_loop(kept) == ids[2:]
