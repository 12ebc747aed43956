"""Every route has a limit on what it costs in time and storage. A new one without fails here."""

import asyncio

import httpx
import pytest
from django.apps import apps
from django.db import connection
from django.urls import get_resolver

from accounts.fair_use import callers, costs, limits
from accounts.fair_use.shares import Share
from accounts.models import User
from contests.ladder.climbing import ladder_game
from freecell_site.http import admission
from freecell_site.socket_routes import socket_routes
from games import storage
from games.realtime.socket import Socket
from games.store.read import read_records
from tests.support import fc_solve
from tests.support.games import StoredGame, play_at_once
from tests.support.rest import Rest, refusal
from tests.support.worker import do_some_work
from tests.test_access import ROUTES, owners_game, site, url_of  # noqa: F401
from training.models import StoredPuzzle
from training.puzzles.loading import load_shipped_puzzles

# Each has a small limit of its own, or at most one row for each row of another table.
BOUNDED_OTHERWISE = {"User", "Token", "Session", "AccessChange", "Feedback", "Installation"}
# Curators are trusted with these.
BOUNDED_OTHERWISE |= {"Collection", "CollectionEntry", "LogEntry"}


def views(patterns, app_name=""):
    for each in patterns:
        if hasattr(each, "url_patterns"):
            yield from views(each.url_patterns, each.app_name or app_name)
        else:
            yield str(each.pattern), each.callback, app_name


def test_every_route_names_its_cost_and_every_socket_takes_turns():
    found = list(views(get_resolver().url_patterns))
    assert len(found) > 100
    assert [route for route, view, app in found if not costs.cost_of(view, app, "GET")] == []
    for route in socket_routes:
        assert route.callback.consumer_class.__call__ is Socket.__call__


def rows():
    models = [each for each in apps.get_models() if each.__name__ not in BOUNDED_OTHERWISE]
    return {model.__name__: model._base_manager.count() for model in models}


def test_no_route_stores_anything_for_a_player_who_has_no_room(site, settings, monkeypatch):  # noqa: F811
    monkeypatch.setattr(limits, "STORAGE_OF_PLAYER", limits.Allowance("test storage", 0))
    grown = []
    for row in ROUTES:
        method, route, kind, body = [*row.split(" "), None, None][:4]
        settings.RATE_LIMITS_ON = False
        url, before = url_of(route, owners_game(site, kind)), rows()
        settings.RATE_LIMITS_ON = True
        content = () if method == "GET" else (body or "{}", "application/json")
        for role in "guest", "owner":
            site.clients[role].generic(method, url, *content)
        grown += [(row, table) for table, count in rows().items() if count > before[table]]
    assert grown == []


def stored_bytes():
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT sum(pg_relation_size(oid)) FROM pg_class"
                " WHERE relnamespace = 'public'::regnamespace"
            )
        else:
            cursor.execute(
                "SELECT (page_count - freelist_count) * page_size"
                " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            )
        return cursor.fetchone()[0]


def long_ids(player, number):
    state = player.post("games", deal=number).json()
    for index, move in enumerate(["1a", "ab", "ba", "ab", "ba", "ab"]):
        state = player.command(state, move=move, id=chr(0x1F0A1 + index) * 64).json()


def won(player, number):
    game = StoredGame(number, player=player.user)
    before = game.state.version
    play_at_once(game.id, fc_solve.solution(number))
    storage.count_stored(player.user.pk, storage.size_of(read_records(game.id, after=before)))


def reviewed(player, number):
    state = player.post("imports", deal=number, solution="1a" + " ab ba" * 10).json()
    player.get(f"games/{state['id']}/review")
    while do_some_work():
        pass


def first_rung(player, number):
    """A new player each time, since only a player's latest game keeps its marks."""
    ladder_game(User.objects.create(username=f"climber{number}").pk, 4)


def missed_puzzle(player, number):
    if not StoredPuzzle.objects.exists():
        load_shipped_puzzles()
    player.command(player.post("puzzles/next").json(), "abandon")


WRITES = {
    "untouched games": (150, lambda player, n: player.post("games", deal=n)),
    "wins": (40, lambda player, n: won(player, n)),
    "long command ids": (60, long_ids),
    "imports": (
        25,
        lambda player, n: player.post("imports", deal=n, solution="1a" + " ab ba" * 90),
    ),
    "reviews": (20, reviewed),
    "puzzles": (40, missed_puzzle),
    "ladder games": (40, first_rung),
    "attempts": (
        80,
        lambda player, n: player.post(
            f"contests/{player.post('contests', title='🂡' * 80).json()['id']}/attempt",
            name="🂡" * 24,
            reference="🂡" * 100,
        ),
    ),
}


@pytest.mark.parametrize("kind", WRITES)
def test_what_is_counted_covers_what_is_stored(kind, new_account, monkeypatch, settings):
    settings.RATE_LIMITS_ON = kind == "long command ids"  # moves are counted only then
    counted, (times, write), player = [], WRITES[kind], new_account()
    monkeypatch.setattr(limits.STORAGE_OF_PLAYER, "count", lambda who, size: counted.append(size))
    write(player, 1000)
    counted.clear()
    if connection.vendor == "postgresql":  # or the room of earlier tests' rows would be used again
        for table in connection.introspection.table_names():
            connection.cursor().execute(f'VACUUM FULL "{table}"')
    before = stored_bytes()
    for number in range(1, times + 1):
        write(player, number)
    assert 0 < stored_bytes() - before <= sum(counted)


def test_an_allowance_holds_in_every_hour_and_comes_back(settings, clock):
    settings.RATE_LIMITS_ON = True
    allowance, stored_at = limits.Allowance("test bytes", 1000), []
    for minute in range(240):
        while allowance.has_room(1):
            allowance.count(1, 100)
            stored_at.append(minute)
        clock.shift(60)
    assert max(sum(start <= at <= start + 60 for at in stored_at) for start in range(240)) == 10
    assert len(stored_at) == 40


def test_a_full_player_is_told_why_and_can_still_give_up_and_read(guest, settings, monkeypatch):
    state = guest.play(guest.post("games", deal=1).json(), ["1a"])
    settings.RATE_LIMITS_ON = True
    monkeypatch.setattr(limits, "STORAGE_OF_PLAYER", limits.Allowance("test storage", 0))
    assert refusal(guest.command(state, move="2b")) == (429, "rate_limited")
    assert refusal(guest.post("games", replaces=state["id"])) == (429, "rate_limited")
    assert guest.get(f"games/{state['id']}").json()["status"] == "playing"
    assert guest.command(state, "abandon").json()["status"] == "abandoned"


def test_an_addresss_guests_share_its_allowance(store, settings, monkeypatch):
    settings.RATE_LIMITS_ON = True
    allowance = limits.Allowance("test address", 2 * storage.GAME * storage.SCALE)
    monkeypatch.setattr(limits, "STORAGE_OF_ADDRESS", allowance)
    statuses = []
    for address in "192.0.2.1", "192.0.2.1", "192.0.2.1", "192.0.2.2":
        caller = callers.caller_at(address)
        with callers.serving(caller, caller.share(costs.QUICK)):
            statuses.append(Rest.guest().post("games", deal=1).status_code)
    assert statuses == [201, 201, 429, 201]


def test_a_share_in_debt_waits_in_order_and_holds_up_no_other():
    async def order():
        greedy, modest, served = Share("a", 0.01), Share("b", 0.01), []

        async def ask(share, name):
            await share.turn(0.001)
            served.append(name)

        greedy.charge(0.05)
        await asyncio.gather(ask(greedy, 1), ask(greedy, 2), ask(modest, "other"), ask(greedy, 3))
        return served

    assert asyncio.run(order()) == ["other", 1, 2, 3]


def through_admission(app, *requests):
    """Each request is an address and a path. They are sent at once."""

    async def ask(address, path):
        transport = httpx.ASGITransport(admission.Admission(app), client=(address, 1))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return await client.get(path)

    async def ask_all():
        return await asyncio.gather(*(ask(*each) for each in requests))

    return asyncio.run(ask_all())


def slow_app(seconds, at_once):
    running = []

    async def app(scope, receive, send):
        running.append(scope["client"][0])
        at_once.append(sorted(running))
        await asyncio.sleep(seconds)
        running.remove(scope["client"][0])
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body", "body": b""})

    return app


def test_an_address_has_one_heavy_request_at_a_time(settings):
    settings.RATE_LIMITS_ON, at_once = True, []
    requests = [(address, "/profile") for address in ["192.0.2.3"] * 3 + ["192.0.2.4"]]
    answers = through_admission(slow_app(0.05, at_once), *requests)
    assert [each.status_code for each in answers] == [200] * 4
    assert max(at_once, key=len) == ["192.0.2.3", "192.0.2.4"]


def test_a_request_that_takes_too_long_gets_a_503(monkeypatch):
    monkeypatch.setattr(admission, "ANSWER_SECONDS", 0.05)
    [answer] = through_admission(slow_app(0.2, []), ("192.0.2.5", "/api/v1/records"))
    assert refusal(answer) == (503, "unavailable")


def test_waiting_requests_are_held_to_the_addresss_memory(settings, monkeypatch):
    settings.RATE_LIMITS_ON = True
    monkeypatch.setattr(limits, "MEMORY", limits.Quota("test memory", 3 * admission.REQUEST_BYTES))
    requests = [("192.0.2.6", "/api/v1/records")] * 4 + [("192.0.2.7", "/api/v1/records")]
    answers = through_admission(slow_app(0.02, []), *requests)
    assert [each.status_code for each in answers] == [200, 200, 429, 429, 200]
    assert limits.MEMORY.take("192.0.2.6", limits.MEMORY.most)  # all of it was given back
