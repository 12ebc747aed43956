import io
import json

import msgspec
import pytest

from freecell_site.cli import run
from games.domain.commands import Undo
from games.formats.boards import write_board
from games.play.drafts import at_once, draft_of
from games.rules.deals import LAST_DEAL, deal
from games.rules.moves import play
from games.solver.outcomes import Budget, Outcome
from games.solver.search import Solver
from games.wire.exports import exported
from games.wire.imports import LARGEST_PASTE, read_import

OPENING = ["6a", "6b", "6h"]
OPENED = play(deal(1), OPENING)


@pytest.fixture
def solve(capsys):
    """On one core, since a process with threads should not fork."""

    def rows(*arguments):
        run(["solve", *arguments, "--json", "--jobs", "1"])
        printed = capsys.readouterr()
        rows.remarks = printed.err
        return [json.loads(line) for line in printed.out.splitlines()]

    return rows


@pytest.fixture
def solve_file(solve, tmp_path):
    def moves(saved, *options):
        (tmp_path / "board").write_bytes(saved.encode() if isinstance(saved, str) else saved)
        [row] = solve("--board", str(tmp_path / "board"), *options)
        assert row["deal"] is None
        return row["moves"]

    return moves


def test_numbers_and_ranges_get_a_line_each(solve):
    rows = solve("616-618", "#11,982", "-1", "--cells", "3")
    assert [row["deal"] for row in rows] == [616, 617, 618, 11982, -1]
    assert [row["verdict"] == "solved" for row in rows] == [True, False, True, False, False]
    assert play(deal(616, 3), rows[0]["moves"]).is_won
    assert all(row["cpu_ms"] > 0 for row in rows)


def test_shortest_and_the_budget_are_honoured(solve):
    assert len(solve("617", "--shortest")[0]["moves"]) < len(solve("617")[0]["moves"])
    assert solve("617", "--shortest", "--budget-ms", "5")[0]["verdict"] == "solved"
    assert solve("-2", "--budget-ms", "5")[0]["verdict"] == "unknown"


@pytest.mark.parametrize("number", [1, 2**31 - 1, 2**31, 2**32, LAST_DEAL, -1])
@pytest.mark.parametrize("cells", [0, 2, 4])
def test_the_kernels_deal_as_the_rules_do(solver, number, cells):
    budget = Budget(steps=5000)
    assert solver.search_deal(number, cells, budget) == solver.solve(deal(number, cells), budget)


@pytest.mark.parametrize("arguments", [["1"], ["1-1000"], ["1-1001", "--replay"]])
def test_a_wrong_line_is_never_printed_by_a_run_that_replays(solve, monkeypatch, capsys, arguments):
    monkeypatch.setattr(Solver, "search_deal", lambda *_: Outcome("solved", ["1a"]))
    with pytest.raises(AssertionError, match="does not win"):
        solve(*arguments)
    assert not capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_board_is_read_however_it_was_saved(solve_file, encoding):
    text = "Zoë’s position\n" + write_board(OPENED)
    assert play(OPENED, solve_file(text.replace("\n", "\r\n").encode(encoding))).is_won


def test_a_board_is_read_from_standard_input(solve, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(write_board(OPENED).encode())))
    assert play(OPENED, solve("--board", "-")[0]["moves"]).is_won


def test_a_file_with_moves_is_solved_from_where_they_lead(solve, solve_file):
    assert play(OPENED, solve_file("Game #1\n6a 6b 6h")).is_won
    assert "after move 3" in solve.remarks


def test_a_file_with_a_win_is_solved_from_the_start(solve, solve_file):
    win = solve("1")[0]["moves"]
    assert solve_file(f"Game #1\n{' '.join(win)}") == win
    assert "from the start" in solve.remarks


def test_a_file_gives_the_cells_unless_the_option_does(solve, solve_file):
    text = write_board(deal(2, cells=3))
    assert play(deal(2, cells=3), solve_file(text)).is_won
    assert "cells to 3" in solve.remarks
    assert solve_file(text, "--cells", "4") == solve("2")[0]["moves"]


@pytest.mark.parametrize(
    ("number", "cells", "title"),
    [
        (1, 4, "Deal 1 solved"),
        (1, 3, "Deal 1 with 3 cells solved"),
        (164, 1, "Deal 164 with 1 cell solved"),
    ],
)
def test_a_line_names_its_cells_and_is_read_back_with_them(capsys, number, cells, title):
    run(["solve", str(number), "--cells", str(cells)])
    line = capsys.readouterr().out
    assert line.startswith(title)
    assert read_import([line], None, None)[0].layout == deal(number, cells)


def test_an_exported_game_is_solved_from_where_it_stands(solve_file):
    script = [*at_once([*OPENING, "1c"], auto=False), (0, Undo(id="undo"))]
    saved = msgspec.json.encode(exported("game", draft_of("import", 1, deal(1), script).records))
    assert play(OPENED, solve_file(saved)).is_won
    with pytest.raises(SystemExit, match="fixed at 4"):
        solve_file(saved, "--cells", "2")


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"", "Give a deal number, or a board"),
        (b"PK\x03\x04\x14\x00\x06\x00\x08\x00", "not text"),
        (b"Deal 1 solved in 2 moves: 6a 6b\nDeal 2 solved in 1 moves: 1a", "one deal at a time"),
        (b"Deal 617 with 3 cells unsolvable: every position was examined", "found no win"),
        (b'{"deal":1,"verdict":"solved","moves":["6a"],"cpu_ms":1}', "without --json"),
        (b"Game 1\n1h", "board: Line 2: move 1, 1h, cannot be played"),
        pytest.param(b" " * (LARGEST_PASTE + 1), "over 2 MB", id="large"),
    ],
)
def test_a_bad_file_names_its_fault(solve_file, saved, cause):
    with pytest.raises(SystemExit, match=cause):
        solve_file(saved)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "either deals"),
        (["9-3"], "must rise"),
        (["0-3"], "not a deal"),
        (["1", "--budget-ms", "0"], "from 1"),
        (["1", "--jobs", "0"], "1 or more"),
        (["--board", "missing.txt"], "missing.txt: No such file"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(SystemExit, match=cause):
        run(["solve", *arguments])
