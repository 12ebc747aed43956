"""Converts between datetimes and the events' time, which is milliseconds since the epoch."""

import time
from datetime import UTC, datetime, timedelta

_EPOCH = datetime.fromtimestamp(0, UTC)


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def as_datetime(ms: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=ms)


def as_ms(moment: datetime) -> int:
    return (moment - _EPOCH) // timedelta(milliseconds=1)
