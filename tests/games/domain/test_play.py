import pytest

from games.domain.commands import Abandon, MakeMove, Pause, Redo, Resume, Undo
from games.domain.difficulties import HARD
from games.domain.events import Moved, Won
from games.domain.evolve import fold
from games.rules.errors import Refusal
from tests.support import fc_solve
from tests.support.boards import board
from tests.support.table import Table


def reason(table, kind, **fields):
    with pytest.raises(Refusal) as raised:
        table.send(kind, **fields)
    return raised.value.reason


def test_one_undo_brings_back_a_move_and_its_followers_and_they_stay():
    table = Table(1)
    table.play("6a", auto=True)
    before = table.state.board
    table.play("6b", auto=True)
    assert (table.state.board.foundations, table.state.moves) == ((2, 0, 0, 1), 5)
    table.send(Undo)
    assert (table.state.board, table.state.moves, table.state.undos) == (before, 1, 1)


def test_switching_auto_play_in_mid_game_leaves_the_replay_exact():
    table = Table(1)
    table.play("6a 6b")
    assert table.state.board.foundations == (0, 0, 0, 0)
    table.play("1c", auto=True)
    assert table.state.board.foundations == (2, 0, 0, 1)
    assert fold(table.records[:3]).board.foundations == (0, 0, 0, 0)
    assert fold(table.records).board == table.state.board


def test_a_new_move_clears_redo():
    table = Table()
    assert reason(table, Undo) == "nothing_to_undo"
    table.play("1a")
    table.send(Undo)
    table.play("2a")
    assert reason(table, Redo) == "nothing_to_redo"


def test_a_command_must_follow_the_head_and_a_pause_does_not_move_it():
    table = Table()
    table.play("1a")
    head = table.state.head
    table.send(Pause)
    table.send(Resume)
    assert table.state.head == head
    assert reason(table, MakeMove, move="2b", after=None) == "stale"
    assert reason(table, Abandon, after="other") == "stale"


def test_hard_has_three_cells_and_can_block():
    table = Table(-2, HARD)
    assert reason(table, MakeMove, move="1d") == "no_such_cell"
    table = Table(layout=board("5S 9S\n7C", cells="KC KD KH -"))
    table.play("1d")
    assert table.state.status == "blocked"
    table.send(Undo)
    assert table.state.status == "playing"


def test_shuttling_a_run_improves_no_figure():
    table = Table(layout=board("7S 6H\n-"))
    table.play("12v2 21v2 " * 10)
    assert (table.state.moves, table.state.score(0)) == (20, 9980)


def test_auto_finish_counts_each_card_stops_the_clock_and_ends_the_game():
    table = Table(layout=board("QS KS\n-\n-\n-\n-\n-\n-\n-", home=(13, 13, 13, 11)))
    table.wait(7.9)
    events = table.send(MakeMove, move="1a")
    assert events == [Moved("1a", 1), Moved("1h", 1, True), Moved("ah", 1, True), Won()]
    table.wait(100)
    assert (table.state.status, table.seconds) == ("won", 7.9)
    assert table.state.score(7900) == 10000 - 3 - 14
    assert reason(table, Undo) == "game_over"


def test_the_score_never_goes_below_zero():
    assert Table().state.score(10**8) == 0


def test_freecell_solvers_solutions_to_200_deals_are_accepted_up_to_the_win():
    for number in range(1, 201):
        table = Table(number)
        for move in fc_solve.solution(number):
            table.play(move)
            if table.state.outcome:
                break
        assert table.state.status == "won", number


def test_a_long_game_is_undone_through_every_position_that_it_passed():
    table = Table()
    boards = []
    for move in fc_solve.solution(1)[:50]:
        boards.append(table.state.board)
        table.play(move)
    for passed in reversed(boards):
        table.send(Undo)
        assert table.state.board == passed


def test_a_move_made_instead_of_the_last_is_one_move_and_no_undo():
    table = Table(1)
    table.play("6a 6b", auto=True)
    table.send(Pause)
    table.send(MakeMove, move="6c", auto=True, instead=True)
    straight = Table(1)
    straight.play("6a 6c", auto=True)
    assert (table.state.board, table.state.moves) == (straight.state.board, straight.state.moves)
    assert (table.state.undos, table.state.undone) == (0, None)
    assert table.state.head == next(r.command_id for r in table.records[::-1] if r.command_id)
    assert fold(table.records).board == table.state.board


def test_instead_is_no_way_to_take_back_a_move_for_free():
    table = Table(1)
    assert reason(table, MakeMove, move="6a", instead=True) == "nothing_to_undo"
    table.play("6a")
    assert reason(table, MakeMove, move="5a", instead=True) == "other_card"
    assert reason(table, MakeMove, move="6h", instead=True) == "not_next_home"
