from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.utils import timezone

from contests.dailies.days import daily_id
from freecell_site.socket_routes import socket_routes
from tests.support.contests import begin

A_DAY = timedelta(days=1).total_seconds()


@pytest.fixture
def today(store, clock):
    return daily_id(timezone.now().date(), "relaxed")


@async_to_sync
async def frames(path, *steps):
    """A stranger's first frame, and the next one after each step."""
    socket = WebsocketCommunicator(URLRouter(socket_routes), f"/ws/contests/{path}")
    await socket.connect(timeout=20)
    found = [await socket.receive_json_from(timeout=20)]
    for step in steps:
        await sync_to_async(step)()
        found.append(await socket.receive_json_from(timeout=20))
    await socket.disconnect()
    return found


def test_a_daily_is_followed_from_before_its_first_entry_until_midnight(
    today, guest, clock, monkeypatch
):
    async def quick_draw(*_):
        return 617

    monkeypatch.setattr("contests.dailies.days.fresh_rated_deal", quick_draw)
    empty, entered, closed = frames(today, lambda: begin(guest, today), lambda: clock.shift(A_DAY))
    assert (empty["entrants"], entered["entrants"], entered["deal"]) == (0, 1, None)
    assert (entered["status"], closed["status"]) == ("open", "closed")


def test_a_daily_that_nobody_entered_is_gone_at_midnight(today, clock):
    assert frames(today, lambda: clock.shift(A_DAY))[1]["reason"] == "not_found"


def test_the_query_chooses_the_rows(contest, guest):
    begin(guest, contest)
    asked = [frames(f"{contest}?{query}")[0] for query in ("", "start=1", "rows=false")]
    assert [(each["entrants"], len(each["others"])) for each in asked] == [(1, 1), (1, 0), (1, 0)]
    assert frames(f"{contest}?start=-1")[0]["reason"] == "bad_request"


def test_a_race_has_standings_too(host, guest):
    race = host.post("contests", kind="race", deal=1).json()["id"]
    alone, joined = frames(race, lambda: guest.post(f"races/{race}/seat"))
    assert (alone["status"], alone["entrants"], joined["entrants"]) == ("lobby", 1, 2)
