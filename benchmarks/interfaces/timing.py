"""One feature's time, and the clients that features are called through."""

import time
from collections.abc import Callable
from statistics import median
from typing import Any, NamedTuple

import httpx

from benchmarks.databases import Filled
from tests.support.client import Player
from tests.support.cookies import csrf_token
from tests.support.server import Server

MOST_REPEATS = 11
SECONDS_A_FEATURE = 1.5


class Feature(NamedTuple):
    """`call` is given what `prepare` returns, if there is one. Only `call` is timed."""

    label: str
    call: Callable[..., object]
    prepare: Callable[[], object] | None = None

    def median_ms(self) -> float:
        """The first call warms the caches, and does not count."""
        waits_ms: list[float] = []
        deadline = time.perf_counter() + SECONDS_A_FEATURE
        while len(waits_ms) <= MOST_REPEATS and (
            len(waits_ms) < 2 or time.perf_counter() < deadline
        ):
            arguments = [self.prepare()] if self.prepare else []
            started = time.perf_counter()
            self.call(*arguments)
            waits_ms.append((time.perf_counter() - started) * 1000)
        return median(waits_ms[1:])


class Browser:
    def __init__(self, server: Server) -> None:
        self._http = httpx.Client(base_url=server.url, timeout=300, verify=False)
        self.get("/account/sign-in")

    def get(self, path: str) -> str:
        return self._http.get(path).raise_for_status().text

    def submit(self, path: str, **fields: object) -> str:
        """Gives the address that it leads to. A form that comes back was refused."""
        token = {"csrfmiddlewaretoken": csrf_token(self._http.cookies)}
        response = self._http.post(path, data=fields | token)
        assert response.status_code == 302, f"{path} answered {response.status_code}"
        return response.headers["location"]


class Site:
    """A running server, as its most active player sees it. They are an admin too."""

    def __init__(self, database: Filled) -> None:
        self.server, self.credentials = database
        self.regular = Player(self.server, self.credentials["token"])
        self.regular.http.timeout = 300
        self.browser = Browser(self.server)
        self.sign_in(self.browser)

    def sign_in(self, browser: Browser) -> None:
        login, password = self.credentials["login"], self.credentials["password"]
        browser.submit("/account/sign-in", login=login, password=password)

    def guest(self) -> Player:
        return Player(self.server)

    def read(self, label: str, path: str) -> Feature:
        return Feature(f"REST: {label}", lambda: self.regular.http.get(path).raise_for_status())

    def write(self, label: str, path: str, **body: object) -> Feature:
        return Feature(f"REST: {label}", lambda: post(self.regular, path, **body))

    def page(self, label: str, path: str) -> Feature:
        interface = "Admin" if path.startswith("/admin/") else "Page"
        return Feature(f"{interface}: {label}", lambda: self.browser.get(path))


def post(player: Player, path: str, **body: object) -> Any:
    response = player.http.post(path, json=body).raise_for_status()
    return response.json() if response.content else None
