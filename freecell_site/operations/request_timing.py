"""Times each HTTP request, for the metrics and the log."""

import logging
import time
from typing import Any
from urllib.parse import quote

from prometheus_client import Histogram

logger = logging.getLogger("freecell.requests")

_SECONDS = Histogram("freecell_request_seconds", "Time to begin an HTTP answer", ["status"])


class Observed:
    def __init__(self, app: Any) -> None:
        self._app = app

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        started = time.perf_counter()

        async def noting(message: Any) -> None:
            if message["type"] == "http.response.start":
                _note(scope, message["status"], time.perf_counter() - started)
            await send(message)

        await self._app(scope, receive, noting)


def _note(scope: Any, status: int, seconds: float) -> None:
    if scope["path"] == "/healthz":
        return
    _SECONDS.labels(status).observe(seconds)
    if logger.isEnabledFor(logging.INFO):
        # The query and the headers are left out, because they can hold credentials.
        fields = {
            "client": (scope.get("client") or [""])[0],
            "method": scope["method"],
            "path": quote(scope["path"], errors="replace"),
            "status": status,
            "ms": round(seconds * 1000, 1),
        }
        line = "%(client)s %(method)s %(path)s %(status)s %(ms)s ms"
        logger.info(line, fields, extra={"fields": fields})
