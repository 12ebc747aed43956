"""An event as clients see it. A sealed deal's number and a puzzle's answers are left out."""

from functools import lru_cache

import msgspec

from games.domain.events import Dealt, Event, Record
from games.store.times import as_datetime

_encode = msgspec.json.Encoder().encode


def event_json(record: Record) -> msgspec.Raw:
    """The event's JSON. A download has many thousands, so the parts that recur are encoded once."""
    event, (minute, ms) = record.event, divmod(record.at, 60_000)
    fields = _fields_of_deal(event) if isinstance(event, Dealt) else _fields(event)
    values = record.seq, _minute(minute), ms // 1000, ms % 1000, _encode(record.command_id), fields
    return msgspec.Raw(b'{"seq":%d,"at":"%s:%02d.%03d+00:00","command":%s,%s}' % values)


@lru_cache(64)
def _minute(since_epoch: int) -> bytes:
    moment = as_datetime(since_epoch * 60_000).replace(tzinfo=None)
    return moment.isoformat(timespec="minutes").encode()


@lru_cache(4096)
def _fields(event: Event) -> bytes:
    """The event's own fields, without their braces."""
    return _encode(event)[1:-1]


def _fields_of_deal(dealt: Dealt) -> bytes:
    fields = msgspec.to_builtins(dealt) | {"layout": dealt.layout.as_json()}
    if dealt.policy.contest:
        del fields["policy"]["contest"]["sealed_deal"]
    if dealt.policy.puzzle:
        del fields["policy"]["puzzle"]["judgements"]
    return _encode(fields)[1:-1]
