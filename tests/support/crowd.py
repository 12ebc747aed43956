"""Players who win one game after another on sockets, and recover as the API's manual says."""

import math
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import httpx
from websockets import ConnectionClosed, InvalidMessage

from tests.support.client import Player, chain
from tests.support.processes import wait_until

# Commands sent without waiting, so that a fault finds some at every stage.
IN_FLIGHT = 3
RETRY_SECONDS = 1
# Silence for this long is a hang.
PATIENCE_SECONDS = 30
LINK_LOST = (ConnectionError, ConnectionClosed, InvalidMessage, httpx.NetworkError)
LINK_LOST += (httpx.RemoteProtocolError,)


@dataclass
class Game:
    id: str
    commands: list[dict]
    answered: int = 0

    @property
    def ids(self):
        return [each["id"] for each in self.commands]

    def accept(self, state):
        covered = [None, *self.ids].index(state["head"])
        assert covered >= self.answered, f"{self.id} has lost an answered move"
        self.answered = covered


class Regular:
    """One player. `troubles` counts refusals by reason, and lost links as `disconnected`."""

    def __init__(self, server, win, seed):
        self.player = Player(server)
        self.games = []
        self.troubles = Counter()
        # When the latest moves that got their answers were sent.
        self.moved_at = -math.inf
        self._win = win
        self._is_quick = seed % 40 < 2
        self._random = random.Random(seed)

    def play(self, leaving):
        while not leaving.is_set():
            try:
                if not self.games or self.games[-1].answered == len(self._win):
                    self._deal()
                else:
                    self._play_on(self.games[-1], leaving)
            except LINK_LOST:
                self._back_off("disconnected")

    def _deal(self):
        response = self.player.http.post("games", json={"deal": 1})
        assert response.status_code in (201, 503), response.text
        if response.is_success:
            self.games.append(Game(response.json()["id"], chain(self._win)))
        else:
            self._back_off(response.json()["reason"])

    def _play_on(self, game, leaving):
        options = {"open_timeout": PATIENCE_SECONDS, "ping_interval": None, "compression": None}
        with self.player.socket(game.id, **options) as socket:
            if socket.first["type"] == "refused":
                self._back_off(socket.first["reason"])
                return
            game.accept(socket.first)
            # A few are much quicker than the rest, so that games are always ending.
            thinking = 0.15 if self._is_quick else self._random.uniform(1.2, 1.8)
            while game.answered < len(game.commands) and not leaving.wait(thinking):
                self._send_some(socket, game)

    def _send_some(self, socket, game):
        outbox = game.commands[game.answered :][:IN_FLIGHT]
        goal, sent_at = game.answered + len(outbox), time.monotonic()
        for each in outbox:
            socket.send(each)
        while game.answered < goal:
            frame = socket.receive(PATIENCE_SECONDS)
            if frame["type"] == "refused":
                self._back_off(frame["reason"])
                self._sync(socket, game)
                return
            game.accept(frame)
        self.moved_at = sent_at

    def _sync(self, socket, game):
        """Skips the answers to commands behind the refused one: a full state covers them."""
        socket.send({"type": "sync"})
        while "line" not in (frame := socket.receive(PATIENCE_SECONDS)):
            if frame["type"] == "refused" and frame["id"] is None:
                self._back_off(frame["reason"])
                socket.send({"type": "sync"})
        game.accept(frame)

    def _back_off(self, trouble):
        assert trouble in ("disconnected", "unavailable")
        self.troubles[trouble] += 1
        time.sleep(RETRY_SECONDS)


class Crowd:
    """`win` is a line that wins deal 1 with its last move. The players share out the servers."""

    def __init__(self, servers, size, win):
        self._leaving = threading.Event()
        self._threads = ThreadPoolExecutor(size)
        self.regulars = [Regular(servers[n % len(servers)], win, n) for n in range(size)]
        self._playing = []

    def games(self):
        return [game for regular in self.regulars for game in regular.games]

    def forget_troubles(self):
        for regular in self.regulars:
            regular.troubles.clear()

    def troubled(self, trouble=None):
        """The players who have met this trouble, or any."""
        return [
            regular
            for regular in self.regulars
            if (regular.troubles[trouble] if trouble else regular.troubles)
        ]

    def wait_until(self, condition, what):
        """Raises at once whatever has stopped a player."""

        def check():
            for playing in self._playing:
                if playing.done():
                    playing.result()
            return condition()

        return wait_until(check, what)

    def wait_for_everyone_to_move(self):
        now = time.monotonic()
        self.wait_until(lambda: all(r.moved_at > now for r in self.regulars), "everyone to move")

    def __enter__(self):
        self._playing = [self._threads.submit(each.play, self._leaving) for each in self.regulars]
        return self

    def __exit__(self, *exception):
        self._leaving.set()
        self._threads.shutdown()
        for regular in self.regulars:
            regular.player.http.close()
        for playing in self._playing:
            playing.result()
