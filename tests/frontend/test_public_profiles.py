"""Public profiles show what is already public, and nothing else."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.deletion import FORMER_STAFF, delete_player
from accounts.guests import create_guest
from contests.attempts import attempt
from contests.hosting import plan_contest
from contests.models import Contest
from contests.seals import store_contest
from games.domain.difficulties import EASY
from leaderboard import public_records
from leaderboard.moderation import ban, rule_on
from tests.support import fc_solve
from tests.support.games import play_at_once
from tests.support.ladder import climb
from tests.support.puzzles import store_puzzles
from tests.support.results import account, add_result, browser_of
from training.models import SettledSkill

pytestmark = pytest.mark.usefixtures("clock")


def profile(name="player1"):
    return browser_of().get(f"/api/v1/players/{name}").json()


def test_a_profile_has_records_streaks_a_skill_and_games_and_no_more(new_account):
    player = new_account(email="someone@example.com")
    add_result(player.user, deal=7, won=False, days_ago=1)
    add_result(player.user, deal=8, moves=80, hints=3)
    [first] = climb(player, 1, clock=None)
    rule_on([first], "released", None)
    SettledSkill.objects.create(player=player.user, skill=1612.4, deviation=60, puzzles=30)
    shown, page = profile(), browser_of().get("/players/player1").text
    assert shown.keys() == {"player", "records", "counted_at", "ladders", "skill", "games"}
    bests = {"best_moves": 80, "best_elapsed_ms": 100_000, "best_score": 5000}
    counts = {"played": 2, "won": 1, "streak": 1, "best_streak": 1}
    assert shown["records"] == {"easy": bests | counts}
    assert [(each["cells"], each["streak"]) for each in shown["ladders"]] == [(4, 1)]
    assert [game["deal"] for game in shown["games"]] == [8, 7]
    assert "Puzzle skill: 1612" in page
    assert "1 of 2" in page
    assert first in page
    assert "example.com" not in page
    assert "Hints" not in page


def test_held_struck_and_offline_wins_are_no_part_of_a_profile():
    player = account()
    fair = add_result(player, moves=90)
    held = add_result(player, moves=60, too_fast=True)
    add_result(player, moves=40, uploaded_at=timezone.now())
    rule_on([add_result(player, moves=50)], "struck", None)
    assert profile()["records"]["easy"]["best_moves"] == 90
    assert [game["id"] for game in profile()["games"]] == [fair]
    rule_on([held], "released", None)
    assert profile()["records"]["easy"]["best_moves"] == 60
    ban(player.pk, "A reason", None)
    assert (profile()["records"], profile()["games"]) == ({}, [])


def test_attempts_puzzles_and_games_of_a_sealed_deal_are_not_listed(new_account):
    player = new_account()
    store_contest(contest := plan_contest(player.user.pk, "friend", EASY, 617))
    play_at_once(attempt(contest.pk, player.user.pk).game_id, fc_solve.solution(617))
    store_puzzles(1)
    player.command(player.post("puzzles/next").json(), "abandon")
    assert (profile()["records"], profile()["games"], profile()["skill"]) == ({}, [], None)
    add_result(player.user, deal=617)
    assert len(profile()["games"]) == 1
    Contest.objects.update(deal_was_chosen=False)
    assert profile()["games"] == []


@pytest.mark.parametrize("route", ["/players/", "/api/v1/players/"])
def test_private_deleted_guest_and_unknown_names_answer_alike(route):
    account("hidden", private_games=True), account(FORMER_STAFF), delete_player(account("gone"))
    names = "hidden", "gone", create_guest().username, FORMER_STAFF, "nobody", "a%00", "x" * 999
    answers = [browser_of().get(route + name) for name in names]
    assert {each.status_code for each in answers} == {404}
    assert len({each.text.split("<main")[-1] for each in answers}) == 1


@pytest.mark.parametrize(("name", "typed"), [("Jürgen", "JU\u0308RGEN"), ("Σοφία", "ΣΟΦΊΑ")])
def test_a_profile_is_found_in_any_case_and_script(name, typed):
    account(name)
    assert profile(typed)["player"] == name


def test_names_link_to_profiles_unless_their_games_are_private(new_account):
    for player in new_account(), new_account(private_games=True):
        add_result(player.user)
        rule_on(climb(player, 1), "released", None)
        SettledSkill.objects.create(player=player.user, skill=1500, deviation=60, puzzles=30)
        own_page = browser_of(player.user).get("/profile").text
        assert ("/players/" in own_page) != player.user.private_games
    for board in "leaderboards/easy", "ladder/4", "puzzles/leaderboard":
        rows = browser_of().get(f"/api/v1/{board}").json()["results"]
        linked = {row["player"]: row["profile"] for row in rows}
        assert linked == {
            "player1": True,
            "player2": False,
        }
        page = browser_of(player.user).get(f"/{board}").text
        assert "/players/player1" in page
        assert "/players/player2" not in page


def test_a_long_history_is_counted_again_only_after_ten_minutes_or_a_ruling(monkeypatch, clock):
    monkeypatch.setattr(public_records, "CACHED_FROM_GAMES", 2)
    player = account()
    add_result(player), (best := add_result(player, moves=50)), profile()
    add_result(player)
    with CaptureQueriesContext(connection) as queries:
        assert profile()["records"]["easy"]["played"] == 2
    assert not any("SUM(" in query["sql"] for query in queries)
    clock.shift(601)
    assert profile()["records"]["easy"]["played"] == 3
    rule_on([best], "struck", None)
    assert profile()["records"]["easy"]["best_moves"] == 90
    player.private_games = True
    player.save()
    assert "records" not in profile()
