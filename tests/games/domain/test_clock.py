import pytest

from games.domain.commands import Abandon, MakeMove, Pause, Redo, Resume, Undo
from games.domain.events import Abandoned, Resumed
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
