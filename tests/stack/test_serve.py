import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import httpx
import psutil
import pytest
from websockets import ConnectionClosed

from accounts.fair_use import limits
from tests.support.client import Player, chain
from tests.support.processes import is_listening, wait_until
from tests.support.server import MANAGE, Server

PUBLIC = {"FREECELL_PUBLIC_URL": "https://cards.example"}


def test_serve_prints_its_url_and_is_healthy(server):
    wait_until(lambda: f"{server.url}/" in server.log(), "the address")
    assert httpx.get(f"{server.url}/healthz").status_code == 200


def test_the_secret_key_is_generated_and_private(server):
    assert (server.data_dir / "secret_key").stat().st_mode & 0o077 == 0


def test_a_port_in_use_is_a_clear_error(server):
    second = server.manage("serve", "--port", str(server.port))
    assert second.returncode == 1
    assert f"Cannot listen on 127.0.0.1:{server.port}" in second.stderr


def test_an_unknown_host_name_is_told_what_to_set(server):
    response = httpx.get(f"{server.url}/healthz", headers={"Host": "cards.example"})
    assert response.status_code == 400
    assert "FREECELL_ALLOWED_HOSTS" in response.text


def test_a_public_address_passes_djangos_deployment_checks(tmp_path):
    done = Server(tmp_path, **PUBLIC).manage("check", "--deploy", "--fail-level", "WARNING")
    assert done.returncode == 0, done.stderr


def test_a_public_address_is_served_only_by_way_of_its_proxy(start_server):
    url = start_server(**PUBLIC, FREECELL_TRUSTED_PROXIES="127.0.0.1").url
    claims = {"Host": "cards.example", "X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "https"}
    assert httpx.get(url, headers=claims).status_code == 200
    with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.2")) as stranger:
        assert stranger.get(url, headers=claims).headers["location"] == "https://cards.example/"


@pytest.mark.parametrize(
    ("env", "advice"),
    [
        ({"FREECELL_PUBLIC_URL": "cards.example"}, "FREECELL_PUBLIC_URL must look like"),
        ({"FREECELL_TRUSTED_PROXIES": "nginx"}, "FREECELL_TRUSTED_PROXIES must list"),
        ({"FREECELL_LOG_FORMAT": "xml"}, "FREECELL_LOG_FORMAT must be one of"),
        (PUBLIC, "Name it in FREECELL_TRUSTED_PROXIES"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(tmp_path, env, advice):
    done = Server(tmp_path, **env).manage("serve", "--port", "0")
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert advice in line


def test_a_server_is_not_ready_until_its_database_is_migrated(start_server, tmp_path):
    (tmp_path / "data" / "freecell.db").touch()
    server = start_server(options=["--no-setup", "--no-worker"])
    server.manage("migrate", "games")
    response = httpx.get(f"{server.url}/healthz")
    assert (response.status_code, "freecell setup" in response.text) == (503, True)
    server.manage("setup")
    assert httpx.get(f"{server.url}/healthz").status_code == 200


def test_serve_allows_itself_many_open_files(start_server):
    server = start_server(script=["sh", "-c", 'ulimit -Sn 256; exec "$@"', "sh", *MANAGE])
    soft, hard = psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE)
    assert soft == min(hard, 1_048_576) > 256


def test_a_stop_finishes_pending_commits_and_answers_them(start_server):
    server = start_server()
    player, moves = Player(server), chain(["1a", "ab", "ba"])
    game, other = player.new_game(), player.new_game()
    with (
        player.socket(game) as socket,
        httpx.Client(base_url=server.url, timeout=30) as probe,
        closing(sqlite3.connect(server.data_dir / "freecell.db")) as database,
        ThreadPoolExecutor() as threads,
    ):
        assert probe.get("/healthz").status_code == 200
        database.execute("BEGIN IMMEDIATE")  # so that no commit can finish yet
        by_rest = threads.submit(player.send, other, moves[0])
        for move in moves:
            socket.send(move)
        assert socket.connection.ping().wait(30)  # the moves before it have arrived
        probe.get("/healthz")
        server.process.terminate()
        wait_until(lambda: not is_listening(server.port), "the server to stop listening")
        assert probe.get("/healthz").status_code == 503
        database.rollback()

        assert [socket.receive()["head"] for _ in moves] == [move["id"] for move in moves]
        with pytest.raises(ConnectionClosed, match="4503"):
            socket.receive()
        assert by_rest.result().json()["moves"] == 1
        assert server.process.wait(30) == 0
        moved = database.execute("SELECT count(*) FROM games_event WHERE type = 'moved'")
        assert moved.fetchall() == [(4,)]
    assert server.log().splitlines()[1:] == []


def test_thirty_one_players_at_one_address_all_play_though_one_hoards_sockets(start_server):
    server = start_server(FREECELL_RATE_LIMITS="on")
    with ExitStack() as tabs:
        hoarder = Player(server)
        game = hoarder.new_game()
        hoard = [
            tabs.enter_context(hoarder.socket(game)).first.get("reason")
            for _ in range(limits.SOCKETS_OF_PLAYER.most + 1)
        ]
        assert hoard == [None] * limits.SOCKETS_OF_PLAYER.most + ["rate_limited"]
        for player in [Player(server) for _ in range(30)]:
            game = player.new_game()
            playing, _ = (tabs.enter_context(player.socket(game)) for _ in range(2))
            assert [playing.ask(move)["moves"] for move in chain(["1a", "ab"])] == [1, 2]
