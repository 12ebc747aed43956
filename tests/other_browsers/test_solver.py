from games.rules.deals import LAST_DEAL, deal
from games.solver.curio import ORDINARY
from tests.browser.solver.harness import adding_solver

CANCEL_THEN_SOLVE = """async (number) => {
  const control = new AbortController();
  const endless = await localSolver.deal(-2, 4);
  localSolver.solve(endless, { steps: 1e9, signal: control.signal }).catch(() => {});
  const board = await localSolver.deal(number, 4);
  control.abort();
  return localSolver.solve(board);
}"""


def test_the_local_solver_finds_the_servers_line_after_a_cancelled_search(window, server, solver):
    window.visit("/help").run(adding_solver(server))
    moves = solver.solve(deal(LAST_DEAL), ORDINARY.hint).moves
    assert window.run(CANCEL_THEN_SOLVE, LAST_DEAL) == {"verdict": "solved", "moves": moves}
