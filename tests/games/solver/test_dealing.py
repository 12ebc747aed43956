import random
from types import SimpleNamespace

import pytest

from games.play import winnable
from games.rules.deals import deal
from games.solver import dealing
from games.solver.dealing import COMMON_DEALS, UNGUESSABLE_DEALS
from games.solver.outcomes import Budget
from games.solver.process import SolverProcess
from games.solver.schedule import TINY_PROOF

every_cell_count = pytest.mark.parametrize("cells", range(5))


@every_cell_count
@pytest.mark.parametrize("among", [COMMON_DEALS, UNGUESSABLE_DEALS])
def test_a_drawn_deal_is_in_its_range_and_can_be_won(solver, cells, among):
    number = dealing.random_winnable(solver, cells, among)
    assert number in among
    assert solver.solve(deal(number, cells)).verdict == "solved"


def test_the_short_proof_dismisses_just_the_deals_that_a_search_of_its_size_proves_lost(solver):
    seeded = random.Random(0)
    numbers = dealing.reserve(0)[::10] + seeded.sample(COMMON_DEALS, 500)
    numbers += [2**31 - 1, 2**31, 2**32, *seeded.sample(UNGUESSABLE_DEALS, 500)]
    dismissed = [number for number in numbers if solver.is_soon_lost_without_cells(number)]
    verdicts = {n: solver.solve(deal(n, cells=0), Budget(TINY_PROOF)).verdict for n in numbers}
    assert dismissed == [number for number in numbers if verdicts[number] == "unsolvable"]
    assert len(dismissed) > 980


@every_cell_count
def test_every_reserve_deal_is_winnable(solver, cells):
    numbers = set(dealing.reserve(cells))
    for among in COMMON_DEALS, UNGUESSABLE_DEALS:
        assert sum(number in among for number in numbers) == 300
    assert {solver.search(deal(number, cells)).verdict for number in numbers} == {"solved"}


@every_cell_count
def test_until_the_solver_is_ready_a_deal_comes_from_the_reserve_for_its_cells(monkeypatch, cells):
    monkeypatch.setattr(SolverProcess, "start", lambda self: None)
    monkeypatch.setattr(SolverProcess, "is_ready", False)
    number = winnable.winnable_deal(SimpleNamespace(cells=cells), 1, UNGUESSABLE_DEALS)
    assert number in dealing.reserve(cells)
    assert number in UNGUESSABLE_DEALS
