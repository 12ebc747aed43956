"""Nothing is waited for without end: a hung database, a slow client, or a mail server."""

import signal
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import httpx
import psutil
import pytest

from freecell_site.http.bodies import HEADER_SECONDS
from tests.support.client import Player, chain
from tests.support.processes import wait_until
from tests.support.services import Postgres

REFUSED_WITHIN, STOPPED_WITHIN = 10, 20


@contextmanager
def frozen(postgres):
    parent = psutil.Process(postgres.process.pid)
    parent.send_signal(signal.SIGSTOP)
    children = parent.children()
    for child in children:
        child.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        for process in parent, *children:
            process.send_signal(signal.SIGCONT)


@contextmanager
def locked(server):
    with closing(sqlite3.connect(server.data_dir / "freecell.db")) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


@pytest.fixture(params=["sqlite", "postgresql"])
def hangable(request, start_server):
    """A server with its limits on, and what hangs its database."""
    if request.param == "sqlite":
        server = start_server(FREECELL_RATE_LIMITS="on")
        yield server, lambda: locked(server)
        return
    with Postgres() as postgres:
        url = postgres.new_database()
        yield start_server(FREECELL_RATE_LIMITS="on", DATABASE_URL=url), lambda: frozen(postgres)


def health(server):
    return httpx.get(f"{server.url}/healthz", timeout=30).status_code


def test_a_hung_database_is_refused_in_time_loses_nothing_and_lets_the_server_stop(hangable):
    server, hang = hangable
    player = Player(server)
    games, commands = [player.new_game() for _ in range(12)], chain(["1a", "ab", "ba"])
    with ExitStack() as open_sockets, ThreadPoolExecutor(30) as threads:
        sockets = [open_sockets.enter_context(player.socket(game)) for game in games[:6]]

        def by_socket(socket, command):
            return socket.ask(command)

        def by_rest(game, command):
            return player.send(game, command).json()

        def all_send(command):
            sent = [threads.submit(by_socket, socket, command) for socket in sockets]
            return sent + [threads.submit(by_rest, game, command) for game in games[6:]]

        assert [each.result()["moves"] for each in all_send(commands[0])] == [1] * 12
        assert health(server) == 200
        with hang():
            started, sent = time.monotonic(), all_send(commands[1])
            time.sleep(1.1)  # the last good answer of `/healthz` is kept for a second
            checks = [threads.submit(health, server) for _ in range(3)]
            assert [each.result()["reason"] for each in sent] == ["unavailable"] * 12
            assert [each.result() for each in checks] == [503] * 3
            assert time.monotonic() - started < REFUSED_WITHIN
            if not server.env["DATABASE_URL"]:
                assert player.state(games[0])["moves"] == 1
        wait_until(lambda: health(server) == 200, "the database to be back")
        for each in all_send(commands[1]):
            each.result()
        for game in games:
            stored = [event["command"] for event in player.events(game)]
            assert stored == [None, commands[0]["id"], commands[1]["id"]]

        with hang():
            sockets[0].send(commands[2])
            threads.submit(by_rest, games[-1], commands[2])
            time.sleep(0.3)
            server.process.terminate()
            assert server.process.wait(STOPPED_WITHIN) == 0
    assert "Traceback" not in server.log()


def test_a_damaged_page_is_a_503_in_json_and_health_says_so_once_a_move_fails(start_server):
    server = start_server()
    player = Player(server)
    game = player.new_game()
    server.kill()
    path = server.data_dir / "freecell.db"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = database.execute(query, ["games_event"]).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    server.start()
    for answer in player.http.get(f"games/{game}"), player.http.post("games", json={"deal": 1}):
        assert (answer.status_code, answer.json()["reason"]) == (503, "unavailable")
    assert health(server) == 503
    assert "Traceback" not in server.log()


def test_headers_that_arrive_a_byte_at_a_time_are_dropped(server):
    with socket.create_connection(("127.0.0.1", server.port)) as slow:
        started = time.monotonic()
        slow.sendall(b"GET / HTTP/1.1\r\nX-Slow: ")

        def drip():
            while time.monotonic() < started + 2 * HEADER_SECONDS:
                slow.sendall(b"a")
                time.sleep(0.2)

        with pytest.raises(ConnectionError):
            drip()
        assert time.monotonic() - started >= HEADER_SECONDS


def test_an_answer_that_is_never_read_is_not_kept_whole(start_server):
    server = start_server(FREECELL_RATE_LIMITS="on")
    player = Player(server)
    for _ in range(4):
        player.http.post("imports", json={"deal": 1, "solution": "1a" + " ab ba" * 4900})
    whole, process = len(player.http.get("download").content), psutil.Process(server.process.pid)
    headers = f"Host: localhost\r\nAuthorization: Bearer {player.token}"
    request = f"GET /api/v1/download HTTP/1.1\r\n{headers}\r\n\r\n"
    before = process.memory_info().rss
    with ExitStack() as connections:
        for _ in range(20):
            deaf = connections.enter_context(socket.socket())
            deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            deaf.connect(("127.0.0.1", server.port))
            deaf.sendall(request.encode())
        time.sleep(3)
        assert process.memory_info().rss - before < 2 * whole
        assert player.send(player.new_game(), *chain(["1a"])).json()["moves"] == 1
