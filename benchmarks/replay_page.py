"""Opening and scrubbing long games in Chromium."""

import json
from itertools import chain, cycle, islice
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.report import Report, p99
from games.rules.deals import deal
from tests.browser.tab import winning_moves
from tests.support.client import Player
from tests.support.programs import require
from tests.support.server import Server

DEAL = 617
SIZES = 1_000, 10_000
OPEN_MS = 300
FRAME_MS = 1000 / 60
SCRUBBED_FRAMES = 300

# From the start of navigation until the frame that shows the board has been drawn.
TIME_OPENING = """window.opened = new Promise((resolve) => {
  const drawn = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  new MutationObserver(drawn).observe(document, { subtree: true, attributeFilter: ["data-ready"] });
})"""

SCRUB = """async (frames) => {
  const slider = document.getElementById("scrubber"), gaps = [], work = [];
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 1; frame <= frames; frame += 1) {
    const began = performance.now();
    slider.value = Math.round((slider.max * frame) / frames);
    slider.dispatchEvent(new Event("input"));
    work.push(performance.now() - began);
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return { gaps, work };
}"""


def moved(move: str) -> dict[str, str]:
    return {"type": "moved", "move": move}


def long_game(player: Player, events: int) -> str:
    """Half is a long line. Half is detours to near the win, where scrubbing moves every card."""
    nearly_won = winning_moves(DEAL)[:-1]
    detour = [*map(moved, nearly_won), *[{"type": "undone"}] * len(nearly_won)]
    detours = detour * (events // 2 // len(detour))
    line = map(moved, islice(chain(["1a"], cycle(["ab", "ba"])), events - len(detours)))
    dealt: dict[str, object] = {"type": "dealt", "deal": DEAL, "layout": deal(DEAL).as_json()}
    at = {"at": "2026-01-01T00:00:00Z"}
    timed = [dealt | at, *(event | at for event in chain(detours, line))]
    made = player.http.post("imports", json={"board": json.dumps({"events": timed})})
    return str(made.raise_for_status().json()["id"])


def opening_ms(page: Page, url: str) -> float:
    page.goto(url)
    return float(page.evaluate("opened"))


def measure(report: Report, page: Page, url: str, events: int) -> float:
    report.figure(f"Open {events:,} events, first time", opening_ms(page, url), "ms")
    opening = median(opening_ms(page, url) for _ in range(7))
    report.at_most(f"Open {events:,} events, median", opening, OPEN_MS, "ms")
    # The portraits arrive after the board, and the first drawing of them takes a few frames.
    page.wait_for_load_state("networkidle")
    scrubbed = page.evaluate(SCRUB, SCRUBBED_FRAMES)
    dropped = sum(max(round(gap / FRAME_MS) - 1, 0) for gap in scrubbed["gaps"])
    report.figure(f"Scrub {events:,} events, script and layout, p99", p99(scrubbed["work"]), "ms")
    report.at_most(f"Scrub {events:,} events, dropped in {SCRUBBED_FRAMES} frames", dropped, 0)
    return opening


def main() -> None:
    report = Report("Replay page")
    with TemporaryDirectory() as data_dir, Server(data_dir) as server, sync_playwright() as driver:
        player = Player(server)
        page = driver.chromium.launch(executable_path=require("chromium")).new_page()
        page.add_init_script(TIME_OPENING)
        urls = {
            size: f"{server.url}/games/{long_game(player, size)}/replay?step=0" for size in SIZES
        }
        small, large = (measure(report, page, url, size) for size, url in urls.items())
        report.at_most("Opening ten times the events costs", large / small, 10, "times")
    report.finish()


if __name__ == "__main__":
    main()
