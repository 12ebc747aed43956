"""A proxy on loopback that delays or holds every request, or answers in the server's place."""

import socket
import threading
import time
from contextlib import suppress

from tests.browser.proxy import Proxy


class Gateway(Proxy):
    def __init__(self, server_port):
        super().__init__(server_port)
        self.latency = 0.0  # seconds added to each request
        self.error = None  # a status and a page, to give for every request
        self._flowing = threading.Event()
        self._flowing.set()

    def hang(self):
        self._flowing.clear()

    def mend(self):
        super().mend()
        self.error = None
        self._flowing.set()

    def _read(self, source, target, is_game):
        with suppress(OSError):
            is_request = source.getsockname() == self.listener.getsockname()
            while data := source.recv(65536):
                if is_request and self.error:
                    status, page = self.error
                    head = (
                        f"HTTP/1.1 {status} Error\r\nContent-Type: text/html\r\nConnection: close"
                    )
                    source.sendall(f"{head}\r\n\r\n{page}".encode())
                    target = source
                    break
                if is_request:
                    self._flowing.wait()
                    time.sleep(self.latency)
                target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)

    def __exit__(self, *exception):
        self.mend()
        super().__exit__(*exception)
