"""Formats log lines as text or JSON, and hides the tokens, keys and passwords in them."""

import logging
import re
import time
from collections import Counter
from datetime import UTC, datetime

import msgspec

# Libraries quote paths, headers and rows in their errors, so every line is searched.
SECRETS = re.compile(
    r"""
      fc_[\w-]{20,}                             # an API token
    | (?<=[Bb]earer\ )[\w.~+/=-]+
    | (?<=/reset/)[0-9A-Za-z]+-[^\s"']+         # the key in a password-reset link
    | (?:(?<=/join/)|(?<=%2Fjoin%2F))[\w-]+     # a club's invitation, also in a `?next=`
    | (?<![A-Za-z0-9])[A-Za-z0-9]{32}(?![A-Za-z0-9])  # a session key or a CSRF secret
    | (?<=://)[^\s/:@]*:[^\s/@]+(?=@)           # the password in a URL
    """,
    re.VERBOSE,
)


def without_secrets(text: str) -> str:
    return SECRETS.sub("[hidden]", text)


class NotHealthChecks(logging.Filter):
    """Drops the error that Django logs for a health check's 503, which is normal in a stop."""

    def filter(self, record: logging.LogRecord) -> bool:
        path = getattr(getattr(record, "request", None), "path", "")
        return path != "/healthz" or bool(record.exc_info)


class NotRepeats(logging.Filter):
    """Keeps a visitor who can cause a warning from filling the disk with it."""

    MOST_A_MINUTE = 20

    def __init__(self) -> None:
        self._minute, self._counts = 0, Counter[tuple[str, str, int]]()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        if (minute := int(time.monotonic() // 60)) != self._minute:
            self._minute, self._counts = minute, Counter()
        source = record.name, record.pathname, record.lineno
        self._counts[source] += 1
        return self._counts[source] <= self.MOST_A_MINUTE


class TextFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return without_secrets(super().format(record))


class JsonFormatter(logging.Formatter):
    """Writes one JSON object a line. A record's `fields` become keys of their own."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return msgspec.json.encode({key: _safe(value) for key, value in line.items()}).decode()


def _safe(value: object) -> object:
    if isinstance(value, str):
        return without_secrets(value.encode(errors="backslashreplace").decode())
    return value
