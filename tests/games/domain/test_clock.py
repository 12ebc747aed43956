import pytest
from msgspec import json
from msgspec.structs import replace

from games.domain.commands import Abandon, MakeMove, Pause, Redo, Resume, Undo
from games.domain.decide import contest_opening, decide
from games.domain.difficulties import EASY
from games.domain.events import Abandoned, Moved, Record, Resumed, Terms
from games.domain.evolve import fold
from games.rules.errors import Refusal
from tests.support.table import Table


def test_the_clock_starts_when_the_board_is_dealt():
    table = Table()
    table.wait(60)
    table.play("1a")
    assert table.seconds == 60


def test_a_pause_costs_nothing_and_a_second_one_writes_nothing():
    table = Table()
    table.wait(5)
    table.send(Pause)
    table.wait(100)
    assert table.send(Pause) == []
    assert (table.state.status, table.seconds) == ("paused", 5)
    table.send(Resume)
    table.wait(2)
    assert table.send(Resume) == []
    assert table.seconds == 7


@pytest.mark.parametrize(("kind", "fields"), [(MakeMove, {"move": "3c"}), (Undo, {}), (Redo, {})])
def test_play_while_paused_restarts_the_clock_first(kind, fields):
    table = Table()
    table.play("1a 2b")
    table.send(Undo)
    table.send(Pause)
    table.wait(50)
    assert table.send(kind, **fields)[0] == Resumed()
    table.wait(3)
    assert (table.state.status, table.seconds) == ("playing", 3)
    assert table.state.head == table.records[-1].command_id


def test_a_refused_move_or_giving_up_leaves_the_clock_stopped():
    table = Table()
    table.send(Pause)
    with pytest.raises(Refusal):
        table.play("1h")
    assert table.send(Abandon) == [Abandoned()]


def test_a_longer_gap_counts_as_five_minutes():
    table = Table()
    table.wait(3600)
    assert table.seconds == 300
    table.play("1a")
    table.wait(10)
    assert table.seconds == 310


def test_a_server_clock_set_back_neither_gives_nor_doubles_time():
    table = Table()
    table.wait(20)
    table.play("1a")
    table.wait(-15)
    table.play("2b")
    table.wait(15)
    assert table.seconds == 20


@pytest.mark.parametrize(
    ("kind", "fields"), [(MakeMove, {"move": "1a"}), (Resume, {}), (Pause, {}), (Abandon, {})]
)
@pytest.mark.parametrize(("reading", "seconds"), [(1, 4), (29_000, 29), (2**53, 104)])
def test_a_devices_reading_only_adds_time_up_to_the_games_age(kind, fields, reading, seconds):
    table = Table()
    table.wait(4)
    table.send(Pause)
    table.wait(100)
    table.send(kind, elapsed_ms=reading, **fields)
    assert table.seconds == seconds


def test_a_reading_that_agrees_leaves_no_mark_on_the_event():
    table = Table()
    table.wait(4)
    (moved,) = table.send(MakeMove, move="1a", elapsed_ms=4000)
    assert b"unseen" not in json.encode(moved)


def test_a_contest_ignores_a_devices_reading():
    dealt = contest_opening(Terms("contest", 1, 10**9), EASY, holds_fast_wins=True)
    state = replace(fold([Record(1, 9000, dealt)]), started_at=0)
    (record,) = decide(state, MakeMove(id="m", move="1a", elapsed_ms=5000), 9000)
    assert record.event == Moved("1a", 1)
