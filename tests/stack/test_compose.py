"""The services of docker-compose.yml, played through the proxy over TLS."""

import json
import re
import signal
import threading
import time
from contextlib import ExitStack

import httpx
import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families
from redis import Redis
from websockets import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from accounts.fair_use import limits
from tests.support.client import chain, command
from tests.support.compose import Stack, resolved_services
from tests.support.cookies import session_header, session_key
from tests.support.data_dirs import with_static_files
from tests.support.forms import sign_up, submit
from tests.support.processes import wait_until


@pytest.fixture(scope="module")
def stack(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("compose")
    with_static_files(server, folder / "data")
    with Stack(folder) as running:
        yield running


class Guest:
    def __init__(self, stack, address="127.0.0.1"):
        self.stack, self.address, self.http = stack, address, stack.client(address)
        self.token = self.http.post("/api/v1/guests").json()["token"]
        self.http.headers["Authorization"] = f"Bearer {self.token}"
        new_game = self.http.post("/api/v1/games", json={"difficulty": "easy", "deal": 1})
        self.game = new_game.json()["id"]

    def socket(self, origin=None, **headers):
        return connect(
            f"wss://localhost:{self.stack.https_port}/ws/games/{self.game}",
            ssl=self.stack.tls(),
            origin=origin or self.stack.url,
            additional_headers={"Authorization": f"Bearer {self.token}", **headers},
            source_address=(self.address, 0),
            proxy=None,
            max_queue=None,
        )


def receive(socket):
    return json.loads(socket.recv(30))


def metric(stack, app, name):
    text = httpx.get(f"http://127.0.0.1:{stack.metrics_ports[app]}/metrics").text
    families = text_string_to_metric_families(text)
    values = [each.value for family in families for each in family.samples if each.name == name]
    assert values, name
    return sum(values)


def test_by_default_only_the_proxy_is_published_and_only_to_this_machine(tmp_path):
    services = resolved_services(tmp_path)
    assert [name for name, each in services.items() if "ports" in each] == ["proxy"]
    assert all("127.0.0.1" in str(port) for port in services["proxy"]["ports"])
    upstreams = services["proxy"]["environment"]["FREECELL_UPSTREAMS"].split()
    assert upstreams == [f"{name}:8000" for name in services if name.startswith("app")]


def test_every_health_check_passes(stack):
    assert stack.processes["worker"].poll() is None
    assert [name for name in stack.services if name != "setup" and not stack.is_healthy(name)] == []


def test_tabs_on_different_processes_share_a_game_and_are_measured(stack):
    guest = Guest(stack)
    with guest.socket() as playing, guest.socket() as watching:
        assert receive(playing)["version"] == receive(watching)["version"] == 1
        assert [metric(stack, app, "freecell_sockets") for app in stack.apps] == [1, 1]
        for move in chain(["1a", "ab", "ba"]):
            playing.send(json.dumps(move))
            assert receive(playing)["head"] == receive(watching)["head"] == move["id"]
    for name, total in {
        "freecell_moves_total": 3,
        "freecell_commit_seconds_count": 3,
        "freecell_solver_queue": 0,
        "freecell_worker_queue": 0,
    }.items():
        assert sum(metric(stack, app, name) for app in stack.apps) == total, name
    assert guest.http.get("/metrics").status_code == 404
    for origin in "https://cards.example", stack.url.replace("https", "http"):
        with pytest.raises(InvalidStatus, match="403"), guest.socket(origin=origin):
            pass


def test_a_session_is_secure_and_every_process_knows_it(stack):
    http = stack.client()
    response = sign_up(http, "player1")
    assert all("Secure" in cookie for cookie in response.headers.get_list("set-cookie"))
    assert response.headers["strict-transport-security"] == "max-age=31536000"
    assert "unsafe" not in response.headers["content-security-policy"]
    as_proxied = {
        **session_header(http.cookies),
        "X-Forwarded-For": "127.0.0.2",
        "X-Forwarded-Proto": "https",
    }
    for app in stack.apps:
        page = httpx.get(f"http://127.0.0.1:{stack.ports[app]}/account/", headers=as_proxied)
        assert "player1" in page.text
    plain = httpx.get(f"http://localhost:{stack.http_port}/")
    assert plain.headers["location"].startswith("https://localhost")


def test_a_client_is_counted_by_its_own_address_whatever_it_claims(stack):
    guest, claim = Guest(stack, "127.0.0.7"), {"X-Forwarded-For": "127.0.0.99"}
    guest.http.post("/api/v1/guests", headers=claim)
    with guest.socket(**claim) as socket, Redis(port=stack.ports["redis"]) as redis:
        receive(socket)
        counts = [
            f"freecell:limits:{limit.rate.key_for(limit.what, '127.0.0.7')}"
            for limit in (limits.GUESTS, limits.SOCKETS)
        ]
        wait_until(lambda: redis.mget(counts) == [b"2", b"1"], "the counts")
        assert redis.keys("*127.0.0.99*") == []


def test_a_players_sockets_are_counted_in_each_process(stack):
    guest = Guest(stack)

    def greeting(held):
        return receive(held.enter_context(guest.socket())).get("reason", "state")

    most = limits.SOCKETS_OF_PLAYER.most
    with ExitStack() as held:
        greetings = [greeting(held) for _ in range(most * len(stack.apps) + 1)]
        assert set(greetings) == {"state", "rate_limited"}
        assert most < greetings.count("state") <= most * len(stack.apps)
    with ExitStack() as held:
        wait_until(lambda: greeting(held) == "state", "room again")


def test_an_endless_body_is_refused_through_the_proxy(stack):
    def body():
        for _ in range(100_000):
            yield b" " * 65536
        pytest.fail("all 6 GB were taken")

    assert stack.client().post("/api/v1/imports", content=body()).status_code == 413


def test_the_worker_service_does_the_reviews(stack):
    guest = Guest(stack)
    move = command("move", move="1a")
    for body in move, command("abandon", move["id"]):
        guest.http.post(f"/api/v1/games/{guest.game}/commands", json=body).raise_for_status()
    review = f"/api/v1/games/{guest.game}/review"
    wait_until(lambda: guest.http.get(review).status_code == 200, "the review", 180)


def test_play_moves_to_the_other_process_when_one_stops(stack):
    guest, [first, second] = Guest(stack), chain(["1a", "ab"])
    with guest.socket() as socket:
        receive(socket)
        socket.send(json.dumps(first))
        receive(socket)
        wait_until(
            lambda: sum(metric(stack, a, "freecell_sockets") for a in stack.apps) == 1, "one"
        )
        [app] = [app for app in stack.apps if metric(stack, app, "freecell_sockets")]
        stack.processes[app].terminate()
        statuses = set()
        while stack.processes[app].poll() is None:
            statuses.add(guest.http.patch("/api/v1/preferences", json={"sound": True}).status_code)
            time.sleep(0.1)
        assert (statuses, stack.processes[app].returncode) == ({200}, 0)
        with pytest.raises(ConnectionClosed, match="4503"):
            receive(socket)
    with guest.socket() as socket:
        assert receive(socket)["head"] == first["id"]
        socket.send(json.dumps(second))
        assert receive(socket)["moves"] == 2


def test_no_log_holds_a_secret_even_when_things_fail(stack):
    """Last, since it kills the apps."""
    guest, http = Guest(stack), stack.client()
    sign_up(http, "player2", email="player2@example.com")
    [mail] = wait_until(lambda: list(stack.folder.glob("data/mail/*")), "the confirmation")
    submit(http, re.search(r"/account/email/\S+", wait_until(mail.read_text, "its text"))[0])
    mail.unlink()
    session = session_key(http.cookies)
    submit(stack.client(), "/account/reset", email="player2@example.com")
    [mail] = wait_until(lambda: list(stack.folder.glob("data/mail/*")), "the mail")
    wait_until(mail.read_text, "its text")
    [(link, key)] = re.findall(rf"({stack.url}/account/reset/\w+-(\S+))", mail.read_text())
    headers = {"Authorization": f"Bearer {guest.token}", "Referer": link}
    assert http.get(link, headers=headers).status_code == 302

    database = f"postgres://freecell@127.0.0.1:{stack.ports['postgres']}/freecell"
    with psycopg.connect(database) as connection, pytest.raises(psycopg.IntegrityError):
        connection.execute(f"INSERT INTO django_session VALUES ('{session}', '', now())")
    apps = [stack.processes[app] for app in stack.apps]
    for app in apps:
        app.send_signal(signal.SIGSTOP)
        threading.Timer(0.3, app.kill).start()
    assert http.post(link, headers=headers).status_code in (502, 503)
    wait_until(lambda: "http.log.error" in stack.log("proxy"), "the proxy to log its failure")

    for name in stack.services:
        assert not [each for each in (guest.token, session, key) if each in stack.log(name)], name
    lines = [json.loads(line) for app in stack.apps for line in stack.log(app).splitlines()]
    assert ("/account/reset/[hidden]", 302) in [(x.get("path"), x.get("status")) for x in lines]
    assert [line for line in lines if line["level"] == "error"] == []
