"""Measures the solver in Chromium: its speed beside Freecell Solver, its waits and its memory."""

import random
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.first_visit import FRAME_MS, RECORD_FRAMES, SLOWDOWN
from benchmarks.report import Report
from benchmarks.solver import peer_mean_ms, solver
from games.rules.deals import deal
from games.rules.moves import apply, legal_steps, play
from tests.browser.solver.harness import bundled, open_with_solver
from tests.support.programs import require
from tests.support.server import Server

DEALS, ROUNDS, POSITIONS, DRAWS = 10_000, 3, 200, 100
SPEED_UP, WAIT_MS, MOST_MB = 2, 100, 64

# This gives the worker an engine of its own to time, without the messages to and from the page.
ENGINE = 'import { Engine } from "./solver/engine.js"; self.Engine = Engine;'
LOAD = "async (url) => { self.engine = await Engine.load(await (await fetch(url)).arrayBuffer()) }"
WIN_DEALS = """([last, method]) => {
  for (let number = 1; number <= last; number += 1) {
    const search = engine[method](engine.deal(number, 4), { steps: 3e7, shortening: 0 });
    let step;
    while (!(step = search.next()).done);
    if (step.value.verdict !== "solved") throw new Error(`Deal ${number} was not won.`);
  }
}"""
# This times a few milliseconds of work. The median of many tries leaves out other programs' turns.
SPIN = """() => Array.from({ length: 9 }, () => {
  const started = performance.now();
  for (let turn = 0; turn < 2e6; turn += 1) self.spun = Math.imul(self.spun, 31) + turn & 0xffff;
  return performance.now() - started;
}).sort((one, other) => one - other)[4]"""
KEEP_GAMES = """(games) => {
  const play = (timeline, move) => advance(rules, timeline, { type: "move", move });
  window.timelines = games.map(({ board, moves }) => moves.reduce(play, timelineAt({ board })));
}"""
TIME_EACH = """async () => {
  const waits = [];
  for (const timeline of timelines) {
    const started = performance.now();
    await %s;
    waits.push(performance.now() - started);
  }
  return waits;
}"""
TIME_DRAW = """async (cells) => {
  const started = performance.now();
  await localSolver.randomWinnable(cells);
  return performance.now() - started;
}"""
QUESTIONS = {
    "A hint": "new LocalCurio(rules).advise(timeline)",
    "An analysis verdict": "localSolver.solve(timeline.board)",
}
# Deal -2 is lost, and too large to prove so here: its search fills the tables.
SEARCH_DEEPLY = """async () => {
  await localSolver.solve(await localSolver.deal(617, 4), { shortening: 1e6 });
  await localSolver.solve(await localSolver.deal(-2, 4), { steps: 2e7, seconds: 15 });
}"""


def mid_game(seeded: random.Random) -> dict[str, Any]:
    """Plays up to half of a winning line, and then up to seven careless moves."""
    layout = deal(seeded.randint(1, 10**6), seeded.choice([3, 4, 4, 4]))
    line = solver.solve(layout).moves
    moves = line[: seeded.randint(0, len(line) // 2)]
    board = play(layout, moves)
    for _ in range(seeded.randrange(8)):
        if steps := list(legal_steps(board)):
            step = seeded.choice(steps)
            board, moves = apply(board, step), [*moves, step.text]
    return {"board": layout.as_json(), "moves": moves}


def p95(values: list[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[18]


def dropped(frame_times: list[float]) -> int:
    return sum(max(0, round((later - at) / FRAME_MS) - 1) for at, later in pairwise(frame_times))


def private_mb(process: Any) -> float:
    memory = process.memory_info()
    return float(memory.rss - memory.shared) / 1e6


def start_worker(browser: Browser, page: Page) -> tuple[Any, float]:
    """Returns the process that holds the page and its worker, and its memory before the worker."""
    listed = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [psutil.Process(each["id"]) for each in listed if each["type"] == "renderer"]
    before = {each: private_mb(each) for each in renderers}
    page.evaluate("localSolver.tables()")
    [process] = filter(has_worker_thread, renderers)
    return process, before[process]


def has_worker_thread(process: Any) -> bool:
    names = Path(f"/proc/{process.pid}/task").glob("*/comm")
    return any(name.read_text().startswith("DedicatedWorker") for name in names)


def measure_memory(report: Report, page: Page, process: Any, before: float) -> None:
    pages = page.evaluate("localSolver.tables()")["memory"]["pages"]
    page.evaluate(SEARCH_DEEPLY)
    report.figure("The module's memory, which cannot grow", pages * 2**16 / 1e6, "MB")
    grown = private_mb(process) - before
    report.at_most("Growth of the page's process, after the deepest search", grown, MOST_MB, "MB")


def measure_speed(report: Report, page: Page, process: Any) -> None:
    """Both sides deal and search, and are charged the processor time of their whole process."""
    [worker] = page.workers

    def our_mean_ms(method: str) -> float:
        before = sum(process.cpu_times()[:2])
        worker.evaluate(WIN_DEALS, [DEALS, method])
        return float(sum(process.cpu_times()[:2]) - before) * 1000 / DEALS

    worker.evaluate(bundled(ENGINE))
    worker.evaluate(LOAD, page.get_attribute("#solver-files", "data-module"))
    rounds = [(peer_mean_ms(DEALS, "-l", "lg"), our_mean_ms("search")) for _ in range(ROUNDS)]
    peer, ours = (median(times) for times in zip(*rounds, strict=True))
    name = f"Any win, 1-{DEALS}"
    report.figure(f"{name}: native peer -l lg, mean", peer, "ms")
    report.figure(f"{name}: ours in the worker, mean", ours, "ms")
    report.at_least(f"{name}: speed-up", peer / ours, SPEED_UP, "x")
    replayed = our_mean_ms("solve")
    report.figure(f"{name}: ours with the replay through the rules", replayed, "ms")


def measure_waits(report: Report, page: Page) -> None:
    seeded, [worker] = random.Random(0), page.workers
    page.evaluate(KEEP_GAMES, [mid_game(seeded) for _ in range(POSITIONS)])
    at_full_speed = {name: page.evaluate(TIME_EACH % call) for name, call in QUESTIONS.items()}
    spins = page.evaluate(SPIN), worker.evaluate(SPIN)

    control = page.context.new_cdp_session(page)
    control.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page_slowdown = page.evaluate(SPIN) / spins[0]
    worker_slowdown = worker.evaluate(SPIN) / spins[1]
    report.figure(f"CPU / {SLOWDOWN}: the page is slowed by", page_slowdown, "x")
    report.figure(f"CPU / {SLOWDOWN}: the worker is slowed by", worker_slowdown, "x")
    shortfall = 0 if worker_slowdown > SLOWDOWN * 0.75 else SLOWDOWN - 1
    if shortfall:
        print("  The slowing does not reach the worker, so its share is added by calculation.")

    page.evaluate(RECORD_FRAMES)
    page.wait_for_timeout(2000)
    idle = page.evaluate("frameTimes")
    report.figure(f"An idle page: frames dropped, of {len(idle)}", dropped(idle))
    for name, call in QUESTIONS.items():
        page.evaluate("frameTimes.length = 0")
        slowed, fast = page.evaluate(TIME_EACH % call), at_full_speed[name]
        frames = page.evaluate("frameTimes")
        # This counts all of a wait at full speed as the worker's, which overstates the result.
        whole = [wait + shortfall * quick for wait, quick in zip(slowed, fast, strict=True)]
        report.figure(f"{name}, p95: at full speed", p95(fast), "ms")
        report.figure(f"{name}, p95: slowed, as measured", p95(slowed), "ms")
        report.at_most(f"{name}, p95: with the worker slowed too", p95(whole), WAIT_MS, "ms")
        report.at_most(f"{name}: frames dropped, of {len(frames)}", dropped(frames), 0)


def measure_draws(report: Report, page: Page) -> None:
    for cells in 2, 1, 0:
        waits = [page.evaluate(TIME_DRAW, cells) for _ in range(DRAWS)]
        report.figure(f"Drawing a winnable deal, cells {cells}: median", median(waits), "ms")
        report.at_most(f"Drawing a winnable deal, cells {cells}: p95", p95(waits), WAIT_MS, "ms")


def main() -> None:
    report = Report("The solver in the browser")
    with TemporaryDirectory() as data_dir, Server(data_dir) as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=require("chromium"))
        page = browser.new_page(service_workers="block")
        open_with_solver(page, server)
        page.request.get(f"{server.url}/api/v1/deals/1")  # waits out the server's compiling
        process, mb_before = start_worker(browser, page)
        measure_memory(report, page, process, mb_before)
        measure_speed(report, page, process)
        measure_draws(report, page)
        measure_waits(report, page)
    report.finish()


if __name__ == "__main__":
    main()
