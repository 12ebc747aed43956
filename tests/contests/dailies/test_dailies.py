from datetime import timedelta

import pytest
from django.utils import timezone

from contests.models import Contest
from games.domain.difficulties import RATED, difficulty_of_rating
from games.solver.assessing import rate
from leaderboard import moderation
from tests.accounts.visitor import Visitor
from tests.support.rest import refusal

TODAY = "daily-2027-01-06-relaxed"


def relaxed_today():
    return f"daily-{timezone.now().date()}-relaxed"


@pytest.mark.parametrize("difficulty", RATED)
def test_a_daily_is_a_verified_deal_of_its_band(difficulty, host, solver):
    daily = f"daily-2027-01-06-{difficulty}"
    assert host.post(f"contests/{daily}/attempt").json()["difficulty"] == difficulty
    rated = rate(solver, Contest.objects.get().deal)
    assert (rated.verdict, difficulty_of_rating(rated.rating).key) == ("solved", difficulty)


def test_everyone_gets_one_deal_and_the_date_does_not_decide_which(new_account):
    boards = [new_account().post(f"contests/{TODAY}/attempt").json()["board"] for _ in range(2)]
    Contest.objects.all().delete()
    assert boards[0] == boards[1] != new_account().post(f"contests/{TODAY}/attempt").json()["board"]


def test_looking_writes_nothing_and_only_today_can_be_entered(host, stranger):
    assert stranger.get("dailies").json()["today"][0]["id"] == TODAY
    page = stranger.get(f"contests/{TODAY}").json()
    assert (page["status"], page["results"], page["deal"]) == ("open", [], None)
    for other in "daily-2027-01-07-relaxed", "daily-2027-01-05-relaxed", "daily-2027-01-06-easy":
        assert refusal(host.post(f"contests/{other}/attempt")) == (404, "not_found")
    assert not Contest.objects.exists()


def test_an_attempt_belongs_to_the_day_it_began(host, clock, finish):
    clock.move_to("2027-01-06T23:58:00Z")
    finish(host, TODAY, seconds=300)
    assert [row["seconds"] for row in host.get(f"contests/{TODAY}").json()["results"]] == [300]
    calendar = host.get("dailies").json()
    assert [(each["day"], each["status"]) for each in calendar["results"]] == [
        ("2027-01-06", "won")
    ]
    assert ({each["status"] for each in calendar["today"]}, calendar["streak"]) == ({None}, 1)


def test_a_streak_lasts_until_a_whole_day_passes_without_a_win(host, clock, finish):
    streaks = []
    for plays in True, True, False, False, True:
        if plays:
            finish(host, relaxed_today())
        streaks.append(host.get("dailies").json()["streak"])
        clock.shift(timedelta(days=1))
    assert streaks == [1, 2, 2, 0, 1]
    earlier = host.get("dailies", month="2026-12").json()
    assert (earlier["best_streak"], earlier["results"]) == (2, [])
    assert refusal(host.get("dailies", month="2026-13")) == (400, "bad_request")


def test_a_guest_is_ranked_once_they_sign_up(clock, finish, stranger):
    browser = Visitor()
    browser.api("session")
    stranger.client = browser.client
    finish(stranger, TODAY)
    page = stranger.get(f"contests/{TODAY}").json()
    assert (page["results"], page["you"]["status"]) == ([], "won")
    assert "Sign in" in page["why_unranked"]
    browser.sign_up("joined")
    assert [row["player"] for row in stranger.get(f"contests/{TODAY}").json()["results"]] == [
        "joined"
    ]


def test_an_inhuman_win_waits_for_a_moderator_and_a_ban_takes_it_off(host, finish, settings):
    settings.RATE_LIMITS_ON = True
    game = finish(host, TODAY, seconds=1)["id"]

    def rank():
        return host.get(f"contests/{TODAY}").json()["you"]["rank"]

    assert rank() is None
    moderation.rule_on([game], "released", None)
    assert rank() == 1
    moderation.ban(host.user.pk, "", None)
    assert rank() is None
