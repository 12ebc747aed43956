"""The ladder's boards, moderation, and looking back on a climb."""

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from contests.models import LadderStanding
from games.jobs import chores
from games.store import following
from leaderboard import moderation
from tests.support.ladder import board, climb, figures, give_up, own
from tests.support.rest import refusal


def test_boards_rank_current_and_best_streaks_and_ties_go_to_the_sooner(
    new_account, guest, clock, stranger
):
    players = first, second, third, loser = [new_account() for _ in range(4)]
    climb(first, 3, clock=clock)
    give_up(first)
    for player in third, second, guest:
        climb(player, 1, clock=clock)
    give_up(loser)
    assert board(stranger) == [("player3", 1, 1), ("player2", 1, 1), ("player1", 0, 3)]
    assert board(stranger, by="best") == [("player1", 0, 3), ("player3", 1, 1), ("player2", 1, 1)]
    assert [own(each)["rank"] for each in players] == [3, 2, 1, None]
    assert [own(each, by="best")["rank"] for each in players] == [1, 3, 2, None]
    assert (own(guest)["streak"], own(guest)["rank"]) == (1, None)
    assert "Sign up" in own(guest)["why_unlisted"]
    assert board(stranger, cells=3) == []
    assert [row["best"] for row in first.get("ladder").json()["results"]] == [3, 0, 0, 0, 0]


def test_a_held_win_counts_once_released_and_a_struck_one_breaks_the_streak(host, clock, settings):
    settings.RATE_LIMITS_ON = True
    games = [*climb(host, 2, clock=clock), *climb(host, 1), *climb(host, 1, clock=clock)]
    assert (figures(host), own(host)["held"]) == ((3, 3), 1)
    moderation.rule_on([games[2]], "released", None)
    assert (board(host), own(host)["held"]) == ([("player1", 4, 4)], 0)
    moderation.rule_on([games[2]], "struck", None)
    assert board(host) == [("player1", 1, 2)]
    listed = host.get(f"ladder/climbs/{games[0]}").json()["results"]
    assert [game["withheld"] for game in listed] == [None, "struck", None, None]
    call_command("verify")


def test_a_banned_or_deleted_player_leaves_the_boards(host, stranger):
    climb(host, 1)
    moderation.ban(host.user.pk, "", None)
    climb(host, 1)
    assert (board(stranger), figures(host), own(host)["rank"]) == ([], (2, 2), None)
    assert "moderator" in own(host)["why_unlisted"]
    moderation.lift_ban(host.user.pk)
    assert board(stranger) == [("player1", 2, 2)]
    User.objects.update(is_guest=True)
    chores.purge(host.user.pk)
    assert board(stranger) == []


def test_verify_finds_a_wrong_streak_and_rebuild_mends_it(host):
    climb(host, 2)
    call_command("verify")  # the games are still in the queue
    following.catch_up()
    LadderStanding.objects.update(best=9)
    with pytest.raises(CommandError):
        call_command("verify")
    call_command("rebuild")
    assert board(host) == [("player1", 2, 2)]


def test_counting_one_more_win_reads_no_earlier_game(host, monkeypatch):
    climb(host, 1)
    following.catch_up()
    monkeypatch.setattr("contests.ladder.standings.streaks_of", None)
    give_up(host)
    climb(host, 2)
    following.catch_up()
    assert board(host) == [("player1", 2, 2)]


def test_each_climb_keeps_its_games_unless_they_are_private(host, stranger):
    won = climb(host, 2)
    lost = give_up(host)
    waiting = host.post("ladder/4/game").json()
    climbs = host.get("ladder/4/climbs").json()["results"]
    assert [(each["id"], each["wins"], each["status"]) for each in climbs] == [
        (waiting["id"], 0, "running"),
        (won[0], 2, "lost"),
    ]
    [row] = stranger.get("ladder/4").json()["results"]
    games = stranger.get(f"ladder/climbs/{row['best_climb']}").json()["results"]
    assert [game["game"] for game in games] == [lost["id"], *won[::-1]]
    assert games[0]["deal"] == lost["deal"]
    assert stranger.get(f"ladder/climbs/{waiting['id']}").json()["results"][0]["deal"] is None
    User.objects.update(private_games=True)
    assert stranger.get("ladder/4").json()["results"][0]["best_climb"] is None
    assert refusal(stranger.get(f"ladder/climbs/{won[0]}")) == (403, "private_game")
