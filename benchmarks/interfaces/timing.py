"""One feature's time, and the clients that features are called through."""

import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any, NamedTuple

import httpx

from benchmarks.databases import Filled
from tests.support.client import Player, Socket
from tests.support.cookies import csrf_token
from tests.support.server import Server

MOST_REPEATS = 11
SECONDS_A_FEATURE = 1
SOCKET = "Socket"


class Visits:
    """The method and path of each request that was made while the clock ran."""

    def __init__(self) -> None:
        self.timed: set[tuple[str, str]] = set()
        self.is_timing = False

    def note(self, method: str, path: str) -> None:
        if self.is_timing:
            self.timed.add((method, path))

    def follow(self, client: httpx.Client) -> None:
        client.event_hooks["request"] = [lambda sent: self.note(sent.method, sent.url.path)]


class Feature(NamedTuple):
    """`call` is given what `prepare` returns, if there is one. Only `call` is timed."""

    label: str
    call: Callable[..., object]
    prepare: Callable[[], object] | None = None

    def median_ms(self, visits: Visits) -> float:
        """The first call warms the caches, and does not count."""
        waits_ms: list[float] = []
        deadline = time.perf_counter() + SECONDS_A_FEATURE
        while len(waits_ms) <= MOST_REPEATS and (
            len(waits_ms) < 2 or time.perf_counter() < deadline
        ):
            arguments = [self.prepare()] if self.prepare else []
            visits.is_timing, started = True, time.perf_counter()
            self.call(*arguments)
            waits_ms.append((time.perf_counter() - started) * 1000)
            visits.is_timing = False
        return median(waits_ms[1:])


class Browser:
    def __init__(self, server: Server, visits: Visits) -> None:
        self._http = httpx.Client(base_url=server.url, timeout=300, verify=False)
        visits.follow(self._http)
        self.get("/account/sign-in")

    def get(self, path: str) -> str:
        return self._http.get(path, follow_redirects=True).raise_for_status().text

    def post(self, path: str, **fields: object) -> httpx.Response:
        token = {"X-CSRFToken": csrf_token(self._http.cookies)}
        return self._http.post(path, data=fields, headers=token)

    def submit(self, path: str, **fields: object) -> str:
        """Gives the address that it leads to. A form that comes back was refused."""
        response = self.post(path, **fields)
        assert response.status_code == 302, f"{path} answered {response.status_code}"
        return response.headers["location"]


class Site:
    """A running server, as its most active player sees it. They are an admin too."""

    def __init__(self, database: Filled, visits: Visits) -> None:
        self.server, self.credentials, self._visits = database.server, database.credentials, visits
        self.regular = self.player(self.credentials["token"])
        self.browser = self.sign_in(self.visitor())

    def player(self, token: str | None = None) -> Player:
        """A new guest, unless there is a token."""
        player = Player(self.server, token)
        player.http.timeout = 300
        self._visits.follow(player.http)
        return player

    def visitor(self) -> Browser:
        return Browser(self.server, self._visits)

    def sign_in(self, browser: Browser, login: str = "regular") -> Browser:
        browser.submit("/account/sign-in", login=login, password=self.credentials["password"])
        return browser

    def open_socket(self, path: str, player: Player | None = None) -> Socket:
        self._visits.note(SOCKET, f"/ws/{path}")
        headers = {"Authorization": f"Bearer {(player or self.regular).token}"}
        socket = Socket(self.server, f"/ws/{path}", additional_headers=headers)
        assert socket.first["type"] != "refused", socket.first
        return socket

    def socket(self, label: str, path: str, player: Player | None = None) -> Feature:
        """From connecting until the first frame has come and the socket is closed."""
        return Feature(
            f"Socket: {label}", lambda: self.open_socket(path, player).connection.close()
        )

    def read(self, label: str, path: str, player: Player | None = None) -> Feature:
        http = (player or self.regular).http
        return Feature(f"REST: {label}", lambda: http.get(path).raise_for_status())

    def write(self, label: str, path: str, method: str = "POST", **body: object) -> Feature:
        return Feature(f"REST: {label}", partial(send, self.regular, method, path, **body))

    def page(self, label: str, path: str, browser: Browser | None = None) -> Feature:
        interface = "Admin" if path.startswith("/admin/") else "Page"
        return Feature(f"{interface}: {label}", partial((browser or self.browser).get, path))


def send(player: Player, method: str, path: str, **body: object) -> Any:
    response = player.http.request(method, path, json=body or None)
    assert response.is_success, f"{method} {path} answered {response.text}"
    return response.json() if response.content else None


def get(player: Player, path: str) -> Any:
    return send(player, "GET", path)


def post(player: Player, path: str, **body: object) -> Any:
    return send(player, "POST", path, **body)
