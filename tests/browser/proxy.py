"""A TCP proxy on loopback that makes the game's socket slow, deaf or unreachable."""

import queue
import socket
import threading
import time
from contextlib import suppress


def _spawn(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


def _hang_up(*connections):
    for connection in connections:
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)


class Proxy:
    """Pages and REST pass untouched, until it goes down."""

    def __init__(self, server_port):
        self.server_port = server_port
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.round_trip = 0.0
        self.is_cut = False
        self.is_down = False
        self.turned_away = threading.Event()
        self._game_sockets = []
        self._deaf = set()
        self._connections = []

    def cut(self):
        self.is_cut = True
        _hang_up(*self._game_sockets)

    def go_down(self):
        """As when the server has stopped: nothing at all gets through."""
        self.is_down = True
        _hang_up(*self._connections)

    def mend(self):
        self.is_cut = self.is_down = False

    def lose_answers(self):
        """The sockets open now stay open, but never hear from the server again."""
        self._deaf.update(self._game_sockets)

    def _accept(self):
        with suppress(OSError):
            while True:
                _spawn(self._serve, self.listener.accept()[0])

    def _serve(self, client):
        self._connections.append(client)
        with suppress(OSError):
            is_game = client.recv(8, socket.MSG_PEEK | socket.MSG_WAITALL) == b"GET /ws/"
            if self.is_down:
                self.turned_away.set()
                _hang_up(client)
                return
            if is_game:
                self._game_sockets.append(client)
                if self.is_cut:
                    _hang_up(client)
                    return
            server = socket.create_connection(("127.0.0.1", self.server_port))
            self._connections.append(server)
            _spawn(self._read, server, client, is_game)
            self._read(client, server, is_game)

    def _read(self, source, target, is_game):
        in_transit = queue.SimpleQueue()
        _spawn(self._deliver, in_transit, target)
        with suppress(OSError):
            while data := source.recv(65536):
                in_transit.put((time.monotonic() + is_game * self.round_trip / 2, data))
        in_transit.put(None)

    def _deliver(self, in_transit, target):
        with suppress(OSError):
            for due, data in iter(in_transit.get, None):
                time.sleep(max(0, due - time.monotonic()))
                if target not in self._deaf:
                    target.sendall(data)
        _hang_up(target)

    def __enter__(self):
        _spawn(self._accept)
        return self

    def __exit__(self, *exception):
        for connection in self.listener, *self._connections:
            _hang_up(connection)
            connection.close()
