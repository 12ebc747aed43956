import json

import pytest

from games.rules.deals import LAST_COMMON_DEAL, LAST_DEAL, deal
from games.solver.curio import ORDINARY
from tests.browser.solver.harness import open_with_solver

SOLVE = """async ([number, cells]) => localSolver.solve(await localSolver.deal(number, cells))"""
FAILURE = """async (work) => work.then(() => "no failure", (error) => error.message)"""


@pytest.fixture
def page(device, server):
    page = device(faulty_network=True).page
    open_with_solver(page, server)
    return page


def failure_of(page, call):
    return page.evaluate(f"({FAILURE})({call})")


def test_the_worker_starts_on_first_use_and_needs_no_looser_headers(tab, server):
    headers = open_with_solver(tab.page, server).headers
    assert "unsafe" not in headers["content-security-policy"]
    assert not tab.page.evaluate("crossOriginIsolated")
    assert not tab.page.workers
    assert tab.page.evaluate(SOLVE, [617, 4])["verdict"] == "solved"
    assert len(tab.page.workers) == 1


def test_jobs_asked_for_at_once_each_get_the_servers_answer(page, solver):
    deals = [[11982, 4], [617, 4], [617, 3], [LAST_DEAL, 2], [1941, 4], [-2, 4]]
    outcomes = page.evaluate(f"(deals) => Promise.all(deals.map({SOLVE}))", deals)
    expected = [solver.solve(deal(*each), ORDINARY.hint) for each in deals]
    assert outcomes == [{"verdict": each.verdict, "moves": each.moves} for each in expected]
    dealt = page.evaluate("localSolver.deal(-1, 3)")
    assert dealt == json.loads(json.dumps(deal(-1, 3).as_json()))


@pytest.mark.parametrize("cells", [0, 1, 2, 4])
def test_a_random_deal_is_a_common_one_that_can_be_won(page, solver, cells):
    numbers = {page.evaluate(f"localSolver.randomWinnable({cells})") for _ in range(8)}
    assert len(numbers) > 1
    for number in numbers:
        assert 1 <= number <= LAST_COMMON_DEAL
        assert solver.solve(deal(number, cells)).verdict == "solved"


def test_aborting_rejects_at_once_and_frees_the_worker_for_the_next_search(page):
    # Uncancelled, these searches would keep the worker busy for far longer than a test may wait.
    page.evaluate("""async () => {
      const endless = await localSolver.deal(-2, 4);
      const easy = await localSolver.deal(617, 4);
      const control = new AbortController();
      const searches = Array.from({ length: 500 }, () =>
        localSolver.solve(endless, { steps: 1e9, signal: control.signal }).catch((why) => why));
      await localSolver.deal(1, 4);  // a deal is answered in the middle of a search
      control.abort("enough");
      window.reasons = [...new Set(await Promise.all(searches))];
      localSolver.solve(easy).then(({ verdict }) => (document.body.dataset.verdict = verdict));
    }""")
    page.wait_for_selector("body[data-verdict=solved]")
    assert page.evaluate("reasons") == ["enough"]
    assert len(page.workers) == 1
    aborted = "{ signal: AbortSignal.abort(new Error('too late')) }"
    assert failure_of(page, f"localSolver.solve(null, {aborted})") == "too late"


def test_a_search_under_way_stops_when_it_is_cancelled(page):
    # The search that is cancelled runs for seconds, and the worker would answer it at its end.
    answered = page.evaluate("""async () => {
      const ids = [];
      window.Worker = class extends Worker {
        constructor(...given) {
          super(...given);
          this.addEventListener("message", ({ data }) => ids.push(data.id));
        }
      };
      const control = new AbortController();
      const endless = await localSolver.deal(-2, 4);
      localSolver.solve(endless, { steps: 1e9, signal: control.signal }).catch(() => {});
      const easy = await localSolver.deal(617, 4);
      control.abort();
      await localSolver.solve(easy);
      return ids;
    }""")
    assert answered == [1, 3, 4]


def test_bad_input_is_refused_and_the_next_search_is_unharmed(page):
    for number in 0, -3, 1.5, LAST_DEAL + 1:
        assert "not a deal" in failure_of(page, f"localSolver.deal({number}, 4)")
    assert "5 cells" in failure_of(page, "localSolver.randomWinnable(5)")
    for change in "cells: ['AS']", "cells: Array(9).fill(null)", "columns: []":
        call = f"localSolver.deal(1, 4).then((it) => localSolver.solve({{ ...it, {change} }}))"
        assert "one whole deck" in failure_of(page, call)
    assert page.evaluate(SOLVE, [617, 4])["verdict"] == "solved"


@pytest.mark.parametrize("file", ["worker", "module"])
def test_a_file_that_fails_to_load_is_reported_and_asked_for_again(page, file):
    files = "document.getElementById('solver-files').dataset"
    address = page.evaluate(f"{files}.{file}")
    page.evaluate(f"{files}.{file} = '/static/missing'")
    assert "could not be started" in failure_of(page, "localSolver.deal(1, 4)")
    page.evaluate(f"{files}.{file} = '{address}'")
    assert page.evaluate(SOLVE, [617, 4])["verdict"] == "solved"


def test_following_the_local_curio_wins(page):
    verdicts = page.evaluate("""async () => {
      const [curio, verdicts] = [new LocalCurio(rules), new Set()];
      let timeline = timelineAt({ board: await localSolver.deal(617, 4), moves: 0, undos: 0 });
      while (timeline.board.columns.flat().length && timeline.moves < 200) {
        const { verdict, move } = await curio.advise(timeline);
        verdicts.add(verdict);
        timeline = advance(rules, timeline, { type: "move", move, auto: true });
      }
      return [...verdicts, timeline.board.columns.flat().length];
    }""")
    assert verdicts == ["winning", 0]
