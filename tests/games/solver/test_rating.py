import json
import subprocess

import pytest

from curation.starter_collections import BANDS, starter_deals
from freecell_site.cli import run
from games.domain.difficulties import difficulty_of_rating
from games.rules.deals import deal
from games.rules.moves import play
from games.solver import search
from games.solver.assessing import assess, rate
from games.solver.rating import explained
from tests.support.server import MANAGE


def test_a_rating_is_the_same_in_another_process_and_is_the_sum_of_its_parts(solver):
    output = subprocess.check_output([*MANAGE, "rate", "617", "2", "11982", "--json"])
    hard, easy, lost = map(json.loads, output.splitlines())
    assert (hard["rating"], hard["difficulty"]) == (rate(solver, 617).rating, "challenge")
    assert easy["rating"] == pytest.approx(
        50 + sum(part.points for part in explained(easy["parts"]))
    )
    assert (lost["rating"], lost["difficulty"], lost["verdict"]) == (None, None, "unsolvable")


def test_the_parts_are_printed_and_true_of_the_deal(capsys):
    run(["rate", "617"])
    printed = capsys.readouterr().out
    assert "Cells needed: 4 of 4" in printed
    assert "Buried aces: 20 cards" in printed  # 6 on AD, 5 on AC, 4 on AS and 5 on AH


def test_a_rating_does_not_depend_on_the_schedules_for_few_cells(solver, monkeypatch):
    rated = rate(solver, 2)
    assert rated.parts["cells"] <= 2
    monkeypatch.setattr(search, "SCHEDULES", [None, None, None, *search.SCHEDULES[3:]])
    assert rate(solver, 2) == rated


def test_the_shipped_collections_are_disjoint_winnable_and_in_their_bands():
    numbers = set()
    for difficulty, (lowest, highest) in BANDS.items():
        for each in starter_deals(difficulty):
            numbers.add(each.number)
            assert lowest <= each.rating <= highest
            assert difficulty_of_rating(each.rating).key == difficulty
            assert play(deal(each.number), each.line.split()).is_won
        assert len(starter_deals(difficulty)) == 100
    assert len(numbers) == 300


@pytest.mark.parametrize("difficulty", BANDS)
def test_the_shipped_figures_are_what_the_solver_gives_today(solver, difficulty):
    """If this fails after a change to the solver, run `python -m tools.make_collections`."""
    for each in starter_deals(difficulty)[::40]:
        assert assess(solver, each.number) == each
