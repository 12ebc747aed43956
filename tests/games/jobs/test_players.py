import json
from datetime import timedelta

import pytest
import time_machine
from django.core.management import call_command
from django.utils import timezone

from accounts.guests import create_guest
from accounts.models import User
from games.api.download import GAMES_A_CHUNK
from games.jobs.chores import merge_guest
from games.models import Game, StoredEvent
from leaderboard.records import records_of
from tests.support.client import Player, command
from tests.support.games import StoredGame

pytestmark = pytest.mark.usefixtures("store")


def test_a_guests_history_comes_along_exactly_once_and_an_account_is_never_merged():
    account, other = (
        User.objects.create(username="player1"),
        User.objects.create(username="player2"),
    )
    lost = StoredGame().play("1a").abandon()
    going = StoredGame(player=lost.player).play("1a")
    for taker in account, account, other:
        merge_guest(lost.player.pk, taker)
    merge_guest(account.pk, other)
    assert [records_of(each.pk)["easy"].played for each in (account, other)] == [1, 0]
    going.player = account
    assert going.play("2b").state.moves == 2


def test_only_long_idle_guests_are_cleared_with_their_streams(capsys):
    with time_machine.travel(timezone.now() - timedelta(days=40)):
        idle, returning, visiting = StoredGame().play("1a"), StoredGame(), create_guest()
        account = StoredGame(player=User.objects.create(username="player1"))
    returning.play("1a")
    User.objects.filter(pk=visiting.pk).update(last_login=timezone.now())
    call_command("clear_guests")
    call_command("clear_guests", "--days", "30", "--dry-run")
    assert Game.objects.count() == 3
    call_command("clear_guests", "--days", "30")
    assert capsys.readouterr().out.endswith("deleted: 1.\n")
    assert set(User.objects.all()) == {returning.player, visiting, account.player}
    assert not StoredEvent.objects.filter(game=idle.id).exists()


def test_the_download_holds_all_of_ones_own_games_and_no_others(server):
    Player(server).new_game()
    player = Player(server)
    games = [player.new_game(number) for number in range(1, GAMES_A_CHUNK + 3)]
    player.send(games[0], command("move", move="1a"))
    download = player.http.get("download", headers={"Accept-Encoding": "gzip"})
    lines = [json.loads(line) for line in download.text.splitlines()]
    assert [line["id"] for line in lines] == games
    assert lines[0]["events"] == player.events(games[0])
