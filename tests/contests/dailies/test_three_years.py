"""The calendar of a player who has won every daily for three years. `-s` prints its times."""

import statistics
import time
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from contests.dailies.days import midnight, planned_daily
from contests.models import Contest, Entry
from games.domain.difficulties import RATED
from games.models import Game, GameSummary
from tests.support.results import browser_of

DAYS = [date(2024, 1, 1) + timedelta(days=count) for count in range(1096)]


def store_wins(player, days):
    """Stores the rows that the calendar reads. Every fourth day is won later."""
    contests, games, summaries, entries = [], [], [], []
    for day in days:
        for key in RATED:
            contest, game, is_later = planned_daily(day, key), Game(owner=player), day.day % 4 == 0
            contest.deal = 1
            summary = GameSummary(game=game, owner=player, layout=1, difficulty=key, counts=True)
            summary.outcome, summary.started_at = "won", midnight(day)
            summary.origin, summary.daily = ("practice", day) if is_later else ("contest", None)
            contests.append(contest)
            games.append(game)
            summaries.append(summary)
            if not is_later:
                entries.append(Entry(contest=contest, player=player, game=game))
    for model, rows in (Contest, contests), (Game, games), (GameSummary, summaries):
        model.objects.bulk_create(rows)
    Entry.objects.bulk_create(entries)


@pytest.mark.thorough
def test_three_years_of_dailies_take_no_more_queries_than_a_month(host):
    def queries():
        with CaptureQueriesContext(connection) as made:
            host.get("dailies", month="2026-12")
        return len(made)

    store_wins(host.user, DAYS[-31:])
    for_a_month = queries()
    store_wins(host.user, DAYS[:-31])
    assert queries() <= for_a_month
    assert [each["medal"] for each in host.get("dailies").json()["medals"]] == ["perfect"] * 36

    browser = browser_of(host.user)
    for path in "/api/v1/dailies?month=2026-12", "/daily?month=2026-12", "/profile":
        times = []
        for _ in range(21):
            began = time.perf_counter()
            assert browser.get(path).status_code == 200
            times.append(time.perf_counter() - began)
        print(f"{path}: median {statistics.median(times) * 1000:.0f} ms")
