"""Firefox, driven over its own WebDriver BiDi socket, because Debian has no geckodriver."""

import base64
import itertools
import json
import os
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.support.processes import stop, wait_until
from tests.support.programs import require

# Firefox turns most of its background traffic off when it is driven. Without DNS, none can leave.
QUIET = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
ANSWER_SECONDS = 60


@contextmanager
def start_firefox(folder):
    program = require("firefox-esr")
    prefs = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in QUIET.items())
    (folder / "user.js").write_text("".join(prefs))
    command = [program, "--headless", "--profile", folder, "--remote-debugging-port", "0"]
    with (folder / "firefox.log").open("w") as log:
        process = subprocess.Popen(
            command, env={**os.environ, "HOME": str(folder)}, stdout=log, stderr=log
        )
    try:
        address = folder / "WebDriverBiDiServer.json"
        written = wait_until(lambda: address.exists() and address.read_text(), "Firefox")
        url = "ws://{ws_host}:{ws_port}/session".format(**json.loads(written))
        with connect(url, proxy=None, max_size=None) as socket:
            yield Firefox(socket)
    finally:
        stop(process)


class Firefox:
    def __init__(self, socket):
        self._socket = socket
        self._ids = itertools.count()
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]

    def visit(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def replace_tab(self):
        """Closes the tab, and goes on in a new one."""
        old, self._tab = self._tab, self._ask("browsingContext.create", type="tab")["context"]
        self._ask("browsingContext.close", context=old)
        self.resize(*self._size)

    def evaluate(self, expression):
        """The expression must give a string."""
        target = {"context": self._tab}
        answer = self._ask(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        if answer["type"] == "exception":
            raise RuntimeError(answer["exceptionDetails"]["text"])
        return answer["result"]["value"]

    def perform(self, source):
        self._ask("input.performActions", context=self._tab, actions=[source])

    def resize(self, width, height):
        self._size = width, height
        viewport = {"width": width, "height": height}
        self._ask("browsingContext.setViewport", context=self._tab, viewport=viewport)

    def screenshot(self):
        answer = self._ask("browsingContext.captureScreenshot", context=self._tab)
        return base64.b64decode(answer["data"])

    def forget_cookies(self):
        self._ask("storage.deleteCookies")

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(ANSWER_SECONDS))
        if answer["type"] == "error":
            raise RuntimeError(f"{method}: {answer['error']}: {answer['message']}")
        return answer["result"]
