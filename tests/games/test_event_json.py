import json

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from games.domain.events import Abandoned, Moved, Record, Redone, Undone
from games.store.times import as_datetime
from games.wire.events import event_json

EVENTS = Moved("1a", 1), Moved("1a", 1, unseen_ms=5), Undone(), Redone(), Abandoned("blocked")


@given(st.integers(-(10**12), 10**13), st.sampled_from(EVENTS), st.none() | st.text())
def test_an_event_has_its_place_time_command_and_fields(at, event, command):
    when = as_datetime(at).isoformat(timespec="milliseconds")
    expected = {"seq": 2, "at": when, "command": command, **msgspec.to_builtins(event)}
    assert json.loads(bytes(event_json(Record(2, at, event, command)))) == expected
