from datetime import date, timedelta

import pytest
from django.core.management import call_command

from accounts.fair_use import limits
from contests.dailies.days import planned_daily
from contests.dailies.medals import medal_for
from contests.models import Contest, Entry
from contests.seals import store_contest
from games.models import GameSummary
from leaderboard import moderation
from leaderboard.models import Result
from tests.accounts.visitor import Visitor
from tests.support import fc_solve
from tests.support.games import play_at_once
from tests.support.rest import refusal
from tests.support.results import browser_of

TODAY = "daily-2027-01-06-relaxed"


def stored(day, difficulty="relaxed"):
    """Gives a daily deal 1, and returns its id."""
    daily = planned_daily(date.fromisoformat(day), difficulty)
    daily.deal = 1
    store_contest(daily)
    return daily.pk


def play(player, daily):
    return player.post(f"dailies/{daily}/game")


def win(state):
    assert play_at_once(state["id"], fc_solve.solution(1, 4)).outcome == "won"


def days_won(player):
    days = player.get("dailies").json()["days"]
    return {int(each["day"][-2:]): each["won"] for each in days if each["won"]}


def test_a_day_that_nobody_entered_gets_one_deal_for_everyone(new_account):
    first, second = (play(new_account(), "daily-2026-01-01-relaxed").json() for _ in range(2))
    assert first["id"] != second["id"]
    assert first["deal"] == second["deal"] == Contest.objects.get().deal
    assert (first["daily"], first["difficulty"]) == ("2026-01-01", "relaxed")


def test_a_day_beyond_the_calendar_is_playable_only_if_it_has_a_deal(host):
    for day in "2025-12-31", "2027-01-07", "9999-12-31", "0001-01-01", "2026-02-30", "20261231":
        assert refusal(play(host, f"daily-{day}-relaxed")) == (404, "not_found")
    assert refusal(play(host, "daily-2027-01-02-easy")) == (404, "not_found")
    assert not Contest.objects.exists()
    old = stored("2024-05-05")
    [day] = host.get("dailies", month="2024-05").json()["days"]
    assert [(each["id"], each["playable"]) for each in day["dailies"]] == [(old, True)]
    assert play(host, old).status_code == 201


def test_drawing_past_deals_is_limited(host, settings, monkeypatch):
    settings.RATE_LIMITS_ON = True
    monkeypatch.setattr(limits, "CONTESTS", limits.Limit("new contests", "1 per minute"))
    answers = [play(host, f"daily-2027-01-0{day}-relaxed").status_code for day in (1, 2, 1)]
    assert (answers, Contest.objects.count()) == ([201, 429, 200], 1)


def test_a_daily_opens_only_after_its_hour_of_grace(host, new_account, clock):
    new_account().post(f"contests/{stored('2027-01-06')}/attempt")
    for moment in "2027-01-06T23:59:59Z", "2027-01-07T00:59:59Z":
        clock.move_to(moment)
        for daily in TODAY, "daily-2027-01-06-standard":
            assert refusal(play(host, daily)) == (403, "contest_not_over")
        assert not host.get("dailies").json()["results"][0]["playable"]
    assert "data-daily" not in browser_of(host.user).get("/daily/2027-01-06").text
    clock.shift(1)
    assert play(host, TODAY).json()["deal"] == 1


def test_a_past_daily_has_help_and_resumes_and_the_table_waits(host, clock):
    table = host.command(host.post("games", deal=2).json(), move="1a").json()
    clock.shift(1)
    daily = stored("2027-01-02")
    state = host.command(play(host, daily).json(), move="1a").json()
    assert host.get(f"games/{table['id']}").json()["status"] == "paused"
    assert host.command(state, "undo").json()["undos"] == 1
    assert host.post(f"games/{state['id']}/hint").status_code == 200
    again = play(host, daily)
    assert (again.status_code, again.json()["id"]) == (200, state["id"])
    assert host.get("dailies").json()["results"][0]["open_game"] == state["id"]
    assert host.post("table").json()["id"] == table["id"]
    assert host.get(f"games/{state['id']}/review").status_code == 202


def test_a_later_win_counts_for_the_medal_and_for_nothing_else(host):
    daily = stored("2027-01-05")
    others = f"contests/{daily}", "records", "history", "leaderboards/relaxed"
    before = [host.get(path).json() for path in others]
    first = host.command(play(host, daily).json(), move="1a").json()
    restarted = host.post(f"games/{first['id']}/restart").json()
    host.post(f"games/{restarted['id']}/hint")
    win(restarted)

    calendar = host.get("dailies").json()
    assert days_won(host) == {5: "later"}
    assert (calendar["streak"], calendar["best_streak"]) == (0, 0)
    assert (calendar["medal"]["days_won"], calendar["medal"]["days_won_later"]) == (1, 1)
    assert calendar["results"][0]["later_game"] == restarted["id"]
    assert [host.get(path).json() for path in others] == before
    assert not Result.with_contests.exists()
    assert not Entry.objects.exists()


def test_a_copy_of_a_later_win_wins_no_day(host, new_account):
    state = play(host, stored("2027-01-05")).json()
    win(state)
    copier = new_account()
    moves = host.get(f"games/{state['id']}").json()["moves"]
    assert copier.post(f"games/{state['id']}/branch", moves=moves).json()["status"] == "won"
    export = host.get(f"games/{state['id']}/export.json").text
    assert copier.post("imports", solution=export).json()["status"] == "won"
    assert days_won(copier) == {}


@pytest.mark.parametrize(
    ("won", "expected"),
    [
        (4, (None, "bronze", 5)),
        (5, ("bronze", "silver", 15)),
        (15, ("silver", "gold", 25)),
        (28, ("gold", "perfect", 29)),
        (29, ("perfect", None, None)),
    ],
)
def test_medals_go_by_days_won(won, expected):
    month = medal_for(date(2028, 2, 1), won)
    assert (month.medal, month.next, month.next_at) == expected


def test_a_medal_counts_each_day_once_and_outlasts_a_ban_and_a_rebuild(host, settings):
    settings.RATE_LIMITS_ON = True
    win(host.post(f"contests/{stored('2027-01-06')}/attempt").json())  # so fast that it is held
    for day in 1, 2, 3, 4:
        win(play(host, stored(f"2027-01-0{day}")).json())
    win(play(host, stored("2027-01-04", "standard")).json())
    win(play(host, stored("2026-12-31")).json())
    moderation.ban(host.user.pk, "", None)
    call_command("verify")
    GameSummary.objects.update(daily=None)
    call_command("rebuild")

    calendar = host.get("dailies").json()
    months = [(each["month"], each["days_won"], each["medal"]) for each in calendar["medals"]]
    assert months == [("2027-01", 5, "bronze"), ("2026-12", 1, None)]
    assert (calendar["streak"], days_won(host)[6]) == (1, "on_the_day")
    for path in "/daily", "/profile":
        text = browser_of(host.user).get(path).text
        assert "Bronze for January" in text
        assert "10 more for silver" in text


def test_a_guest_keeps_every_day_won_on_signing_in(clock, stranger):
    today, past = stored("2027-01-06"), stored("2027-01-02")
    browser = Visitor()
    browser.sign_up("joined")
    stranger.client = browser.client
    stranger.command(browser.api(f"contests/{today}/attempt").json(), "abandon")
    clock.shift(timedelta(minutes=1))
    guest = Visitor()
    guest.api("session")
    stranger.client = guest.client
    win(stranger.post(f"contests/{today}/attempt").json())
    win(play(stranger, past).json())
    assert days_won(stranger) == {2: "later", 6: "on_the_day"}
    guest.sign_in("joined")
    assert days_won(stranger) == {2: "later", 6: "later"}
    assert stranger.get("dailies").json()["streak"] == 0
