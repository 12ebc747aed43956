"""What the contest pages hold and hide, before any script runs."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext

from contests.models import Contest
from games.rules.deals import deal
from tests.frontend.test_sharing import preview_of
from tests.support.results import browser_of

SECRET = 7_654_321_987
TODAY = "daily-2027-01-06-relaxed"


@pytest.fixture
def host(new_account):
    return new_account()


@pytest.fixture
def enter(new_account, solver):
    """Gives the new entrant, with the id of their `game`."""

    def play(contest, outcome=None):
        player = new_account()
        state = player.post(f"contests/{contest}/attempt").json()
        player.game = state["id"]
        if outcome == "won":
            player.play(state, solver.solve(deal(Contest.objects.get(pk=contest).deal)).moves)
        elif outcome:
            player.command(state, "abandon")
        return player

    return play


def made(host, **terms):
    return host.post("contests", **{"deal": SECRET} | terms).json()["id"]


def page(path, player=None):
    return browser_of(player and player.user).get(path)


def test_no_page_gives_away_the_deal_or_a_game_until_the_viewer_has_finished(host, enter, clock):
    contest = made(host)
    path = f"/contests/{contest}"
    done, playing = enter(contest, "won"), enter(contest)
    games = [f"/games/{each.game}{part}" for each in (done, playing) for part in ("", "/replay")]
    for viewer in None, host, playing:
        for address in path, "/contests/", "/games/", "/profile", *games:
            # The sign-in links repeat the address that the viewer already has.
            text = page(address, viewer).text.replace(f"?next={address}", "")
            assert str(SECRET) not in text, address
            assert "og:image" not in text, address
            assert done.game not in text, address

    assert f"deal #{SECRET}" in page(path, done).text
    assert f"/games/{playing.game}" in page(path, done).text
    clock.shift(timedelta(days=7))
    assert f"deal #{SECRET}" in page(path).text
    assert f"/games/{done.game}/replay" in page(path).text
    assert "start-form" not in page(path).text
    assert str(SECRET) not in page(path, playing).text
    assert "Resume" in page(path, playing).text


@pytest.mark.parametrize("kind", ["friend", "race"])
def test_a_link_preview_is_words_alone(host, kind):
    path = "/contests/" + made(host, kind=kind, title='"><b>Cup', difficulty="hard")
    tags = preview_of(f"{path}?ref=secret")
    assert tags.keys() == {"type", "site_name", "title", "description", "url"}
    assert (tags["title"], tags["url"]) == ('"><b>Cup · Hard', f"http://localhost{path}")
    assert str(SECRET) not in page(path).text


def test_looking_writes_nothing(host):
    paths = [f"/contests/{made(host, kind=kind)}" for kind in ("friend", "race")]
    paths += [f"/contests/{TODAY}", "/contests/", "/contests/?deal=1", "/daily"]
    paths += ["/daily/2027-01-02"]
    with CaptureQueriesContext(connection) as queries:
        responses = [page(path) for path in paths]
    assert {response.status_code for response in responses} == {200}
    assert not any(settings.SESSION_COOKIE_NAME in response.cookies for response in responses)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_paging_keeps_the_viewers_row_and_the_reference(host, enter, monkeypatch):
    monkeypatch.setattr("contests.standings.summaries.ROWS_A_PAGE", 2)
    monkeypatch.setattr("leaderboard.ranking.ROWS_A_PAGE", 2)
    monkeypatch.setattr("frontend.contests.standings.ROWS_A_PAGE", 2)
    contest = made(host, deal=1)
    first, *_, last = (enter(contest, "won") for _ in range(4))
    path = f"/contests/{contest}?ref=a+b"

    top = page(path, last).context
    assert [line["rank"] for line in top["results"]] == ["1", "2", "4"]
    bottom = page(top["next_url"], first).context
    assert [line["rank"] for line in bottom["results"]] == ["1", "3", "4"]
    assert (bottom["previous_url"], bottom["next_url"]) == (path, None)


def test_the_calendar_leads_to_past_standings(enter, clock):
    opened = datetime(2026, 12, 31, tzinfo=UTC)
    clock.move_to(opened)
    past = "daily-2026-12-31-standard"
    Contest.objects.create(
        id=past,
        kind="daily",
        difficulty="standard",
        deal=1,
        opens_at=opened,
        closes_at=opened + timedelta(days=1),
    )
    winner = enter(past, "won")
    clock.shift(timedelta(days=6, hours=12))

    january = page("/daily", winner).text
    assert re.findall(r'href="\?month=([\d-]+)', january) == ["2026-12"]
    assert "12 h 0 min" in january
    december = page("/daily?month=2026-12", winner).text
    assert re.findall(r'href="\?month=([\d-]+)', december) == ["2026-11", "2027-01"]
    days = re.findall(r'class="date" href="([^"]+)" aria-label="([^"]+)"', december)
    assert (len(days), days[-1][0]) == (31, "/daily/2026-12-31")
    assert "31 December, Relaxed: not played, Standard: won" in days[-1][1]
    assert f'href="/contests/{past}"' in page(days[-1][0], winner).text
    assert f"/games/{winner.game}/replay#review" in page(days[-1][0], winner).text
    assert "daily-2026-12-31-relaxed" not in page(f"/contests/{past}").text


def test_yesterdays_running_attempt_is_offered_and_keeps_the_streak_alive(host, clock, solver):
    for day in 6, 7:
        opened = datetime(2027, 1, day, tzinfo=UTC)
        clock.move_to(opened + timedelta(hours=23, minutes=58))
        daily = Contest.objects.create(
            id=f"daily-{opened.date()}-relaxed",
            kind="daily",
            difficulty="relaxed",
            deal=day,
            opens_at=opened,
            closes_at=opened + timedelta(days=1),
        )
        state = host.post(f"contests/{daily.pk}/attempt").json()
        if day == 6:
            host.play(state, solver.solve(deal(day)).moves)
    for minutes, is_offered in (3, True), (60, False):
        clock.shift(timedelta(minutes=minutes))
        for path in "/daily", "/contests/":
            assert ("Yesterday’s Relaxed" in page(path, host).text) == is_offered
        assert host.get("dailies").json()["streak"] == is_offered


def test_a_deal_that_another_contest_sealed_promises_no_review(host, enter, clock):
    drawn = Contest.objects.get(pk=made(host))
    Contest.objects.update(deal_was_chosen=False)
    contest = made(host)
    done = enter(contest, "gave_up")
    assert host.get(f"contests/{contest}/verdict").status_code == 403
    for path in f"/contests/{contest}", f"/games/{done.game}", f"/games/{done.game}/replay":
        assert "This deal is also in another contest" in page(path, done).text
    assert "#review" not in page(f"/contests/{contest}", done).text
    host.post(f"contests/{drawn.pk}/close")
    assert "#review" in page(f"/contests/{contest}", done).text


def test_an_attempt_that_an_early_close_ended_is_not_called_out_of_time(host, enter):
    contest = made(host)
    entrant = enter(contest)
    host.post(f"contests/{contest}/close")
    for path in f"/contests/{contest}", "/contests/":
        text = page(path, entrant).text
        assert ("Out of time" in text, "Ended by the host" in text) == (False, True)


def test_replay_on_ones_own_row_opens_the_replay(host, enter):
    contest = made(host, deal=1)
    winner = enter(contest, "won")
    row = re.search(r'<tr class="you">.*?</tr>', page(f"/contests/{contest}", winner).text, re.S)
    assert f'href="/games/{winner.game}/replay"' in row[0]


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/contests/nothing", 404, "cut short"),
        ("/tournaments/nothing", 404, "may have been deleted with its club"),
        ("/contests/daily-2027-01-07-relaxed", 404, "has not opened yet"),
        (f"/contests/{TODAY}?start=-1", 400, "No such page"),
        (f"/contests/{TODAY}?start=50", 200, "do not go down that far"),
        ("/daily/2027-01-07", 404, "has no daily"),
        ("/daily/2025-12-31", 404, "has no daily"),
        ("/daily/2027-02-30", 404, "has no daily"),
        ("/daily/0001-01-01", 404, "has no daily"),
        ("/daily/9999-12-31", 404, "has no daily"),
        ("/daily?month=soon", 400, "names no month"),
        ("/daily?month=9999-12", 200, "January 2027"),
        ("/daily?month=1000-01", 200, "January 1000"),
    ],
)
def test_an_odd_address_is_explained(clock, path, status, words):
    response = page(path)
    assert response.status_code == status
    assert words in response.text
