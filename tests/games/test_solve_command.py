import json

import pytest
from django.core.management import CommandError, call_command

from games.formats.boards import write_board
from games.rules.deals import deal
from games.rules.moves import play


@pytest.fixture
def solve(capsys):
    def run(*arguments):
        call_command("solve", *arguments, "--json")
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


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


def test_a_board_file_is_solved(solve, tmp_path):
    position = play(deal(1), ["6a", "6b", "6h"])
    (tmp_path / "board").write_text(write_board(position))
    [row] = solve("--board", str(tmp_path / "board"))
    assert (row["deal"], play(position, row["moves"]).is_won) == (None, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "either deals"),
        (["9-3"], "must rise"),
        (["0-3"], "not a deal"),
        (["1", "--cells", "5"], "invalid choice"),
        (["1", "--budget-ms", "0"], "from 1"),
        (["--board", "no such file"], "can't open"),
        (["--board", __file__], "Line|no cards"),
    ],
)
def test_bad_arguments_name_their_cause(solve, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        solve(*arguments)
