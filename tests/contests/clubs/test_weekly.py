from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, time, timedelta
from threading import Barrier

import pytest
from django.db import connection

from contests.clubs import weekly
from contests.clubs.weekly_times import first_start_after
from contests.models import Tournament
from contests.tournaments.drawing import _store_round
from tests.contests.clubs.evenings import add_results
from tests.support.two_writers import (
    in_a_thread,
    left_uncommitted,
    only_postgresql,
    wait_until_done_or_blocked,
)

WEEK = timedelta(weeks=1)
# The tests' clock begins on Wednesday 6 January 2027.
FRIDAYS = {"weekday": 4, "time": "19:00", "zone": "Europe/London", "difficulty": "easy", "deals": 3}


@pytest.fixture
def fridays(host, club):
    assert host.put(f"{club}/weekly", **FRIDAYS).status_code == 200


def starts():
    return [f"{each.opens_at:%m-%d %H:%M}" for each in Tournament.objects.order_by("opens_at")]


@pytest.mark.parametrize(
    ("zone", "local", "expected"),
    [
        ("Europe/London", "19:00", ["2027-03-21T19:00", "2027-03-28T18:00", "2027-04-04T18:00"]),
        ("Europe/London", "01:30", ["2027-03-21T01:30", "2027-03-28T01:30", "2027-04-04T00:30"]),
        ("Europe/London", "01:30", ["2027-10-24T00:30", "2027-10-31T00:30", "2027-11-07T01:30"]),
        ("Australia/Sydney", "09:00", ["2027-03-27T22:00", "2027-04-03T23:00"]),
    ],
    ids=["an evening", "a skipped hour", "a repeated hour", "another day in UTC"],
)
def test_a_start_keeps_its_local_hour_when_the_clocks_change(zone, local, expected):
    moment = datetime.fromisoformat(f"{expected[0]}Z") - timedelta(seconds=1)
    for each in expected:
        moment = first_start_after(moment, 6, time.fromisoformat(local), zone)
        assert moment == datetime.fromisoformat(f"{each}Z")


@pytest.mark.parametrize(
    "wrong",
    [{"zone": "Mars/Base"}, {"zone": "Europe"}, {"time": "24:00"}, {"weekday": 7}, {"deals": 51}],
)
def test_a_bad_order_is_refused(host, club, wrong):
    assert host.put(f"{club}/weekly", **FRIDAYS | wrong).status_code == 400


def test_only_an_organiser_sets_or_stops_it(club, invite):
    member, path = invite(), f"{club}/weekly"
    assert (member.put(path, **FRIDAYS).status_code, member.delete(path).status_code) == (403, 403)


def test_reading_the_club_schedules_the_next_when_one_starts(fridays, host, club, clock):
    assert (weekly.schedule_one(), starts()) == (False, ["01-08 19:00"])
    clock.move_to("2027-01-08T19:00:00Z")
    seen = host.get(f"{club}/tournaments").json()
    assert [(each["status"], each["deals"], each["closes_at"]) for each in seen["coming"]] == [
        ("open", 3, "2027-01-08T21:00:00Z"),
        ("scheduled", 3, "2027-01-15T21:00:00Z"),
    ]
    assert seen["weekly"].items() >= FRIDAYS.items()


def test_workers_at_the_same_moment_make_only_one(fridays, clock):
    clock.shift(WEEK)
    together = Barrier(4)

    def work(_):
        together.wait()
        weekly.schedule_one()
        connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(work, range(4)))
    assert starts() == ["01-08 19:00", "01-15 19:00"]


@only_postgresql
@pytest.mark.parametrize("change", ["stop", "reorder", "delete the club"])
def test_a_tournament_is_cancelled_even_as_its_deal_is_being_stored(fridays, host, club, change):
    cancelled = Tournament.objects.get().pk
    send = {
        "stop": lambda: host.client.delete(f"/api/v1/{club}/weekly"),
        "reorder": lambda: host.put(f"{club}/weekly", **FRIDAYS | {"deals": 2}),
        "delete the club": lambda: host.client.delete(f"/api/v1/{club}"),
    }[change]
    with ThreadPoolExecutor() as pool:
        with left_uncommitted(pool, lambda: _store_round(cancelled, 1, 617)):
            sending = pool.submit(in_a_thread, send)
            wait_until_done_or_blocked(sending)
        sending.result()
    assert not Tournament.objects.filter(pk=cancelled).exists()


def test_downtime_leaves_no_backlog_and_a_missed_start_opens_late(fridays, clock):
    clock.move_to("2027-02-19T19:30:00Z")
    while weekly.schedule_one():
        pass
    assert starts() == ["02-19 19:30", "02-26 19:00"]


def test_an_idle_club_keeps_no_empty_weeks_and_rests_until_it_is_read(fridays, host, club, clock):
    add_results(Tournament.objects.get(), {host: 1})
    made = []
    for _ in range(9):
        clock.shift(WEEK)
        made.append(weekly.schedule_one())
    assert made == [True] * 6 + [False] * 3
    host.get(club)
    assert starts() == ["01-08 19:00", "02-19 19:00", "03-12 19:00"]


def test_a_change_moves_the_next_with_its_entrants_and_spares_the_open_one(
    fridays, host, club, clock
):
    clock.move_to("2027-01-08T19:30:00Z")
    coming = host.get(f"{club}/tournaments").json()["coming"]
    assert host.put(f"{club}/weekly", **FRIDAYS).json()["coming"] == coming
    host.post(f"tournaments/{coming[1]['id']}/entry")
    changed = host.put(f"{club}/weekly", **FRIDAYS | {"weekday": 0}).json()["coming"]
    assert (starts(), changed[1]["entered"]) == (["01-08 19:00", "01-11 19:00"], True)
    host.delete(f"{club}/weekly")
    clock.shift(WEEK)
    assert (weekly.schedule_one(), starts()) == (False, ["01-08 19:00"])
