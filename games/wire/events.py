"""An event as clients see it. A sealed deal's number and a puzzle's answers are left out."""

from typing import Any

import msgspec

from games.domain.events import Dealt, Record
from games.store.times import as_datetime


def event_json(record: Record) -> dict[str, Any]:
    fields = msgspec.to_builtins(record.event)
    if isinstance(record.event, Dealt):
        fields["layout"] = record.event.layout.as_json()
        if record.event.policy.contest:
            del fields["policy"]["contest"]["sealed_deal"]
        if record.event.policy.puzzle:
            del fields["policy"]["puzzle"]["judgements"]
    at = as_datetime(record.at).isoformat(timespec="milliseconds")
    return {"seq": record.seq, "at": at, "command": record.command_id, **fields}
