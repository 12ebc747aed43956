"""First and return visits to the board in Chromium: weight, wait, and how it answers input."""

from dataclasses import dataclass, field
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Page, expect, sync_playwright

from benchmarks.report import Report
from tests.browser.offline.gateway import Gateway
from tests.browser.tab import Tab, winning_line
from tests.support.programs import require
from tests.support.server import Server

PHONE: dict[str, Any] = {"viewport": {"width": 360, "height": 640}, "device_scale_factor": 2}
DESKTOP: dict[str, Any] = {"viewport": {"width": 1440, "height": 900}}
BYTES_A_SECOND = 4_000_000 / 8
LATENCY_MS = 150
SLOWDOWN = 4
MOST_KB, PLAYABLE_MS, INPUT_MS = 200, 1500, 50
RETURN_MS, RETURNS = 300, 7
VISITS, DEAL, MOVES, DRAG_STEPS = 3, 617, 10, 90
FRAME_MS = 1000 / 60

# An urgent task posted in an animation frame is the first to run once that frame is painted.
WATCH = """{
  const painted = () => new Promise((resolve) =>
    requestAnimationFrame(() =>
      scheduler.postTask(() => resolve(performance.now()), { priority: "user-blocking" })));
  window.playable = new Promise((resolve) =>
    new MutationObserver((_, observer) => {
      observer.disconnect();
      resolve(painted());
    }).observe(document, { subtree: true, attributeFilter: ["data-status"] }));
  window.answers = [];
  addEventListener("pointerup", ({ timeStamp }) =>
    answers.push(painted().then((at) => at - timeStamp)), true);
}"""

RECORD_FRAMES = """() => {
  window.frameTimes = [];
  const record = (at) => frameTimes.push(at) && requestAnimationFrame(record);
  requestAnimationFrame(record);
}"""


@dataclass
class Visit:
    playable_ms: float = 0
    sizes: list[int] = field(default_factory=list)
    addresses: list[str] = field(default_factory=list)


def new_device(browser: Browser, screen: dict[str, Any]) -> Page:
    page = browser.new_page(**screen)
    page.add_init_script(WATCH)
    return page


def visit(browser: Browser, screen: dict[str, Any], url: str) -> Visit:
    seen, page = Visit(), new_device(browser, screen)
    network = page.context.new_cdp_session(page)
    network.on("Network.loadingFinished", lambda end: seen.sizes.append(end["encodedDataLength"]))
    page.on("request", lambda request: seen.addresses.append(request.url))
    page.on("websocket", lambda socket: seen.addresses.append(socket.url.replace("ws", "http", 1)))
    network.send("Network.enable")
    speeds = {"downloadThroughput": BYTES_A_SECOND, "uploadThroughput": BYTES_A_SECOND}
    network.send(
        "Network.emulateNetworkConditions", {"offline": False, "latency": LATENCY_MS, **speeds}
    )
    page.goto(url)
    seen.playable_ms = page.evaluate("playable")
    page.wait_for_load_state("networkidle")
    page.close()
    return seen


def measure_loading(report: Report, name: str, visits: list[Visit], url: str) -> None:
    report.at_most(f"{name}: moved", max(sum(each.sizes) for each in visits) / 1000, MOST_KB, "kB")
    report.figure(f"{name}: requests", max(len(each.sizes) for each in visits))
    playable = median(each.playable_ms for each in visits)
    report.at_most(f"{name}: playable, median", playable, PLAYABLE_MS, "ms")
    addresses = {address for each in visits for address in each.addresses}
    outside = [address for address in addresses if not address.startswith(f"{url}/")]
    report.at_most(f"{name}: requests to other sites", len(outside), 0)


def measure_input(report: Report, name: str, page: Page, url: str) -> None:
    tab = Tab(page).open(f"{url}/deal/{DEAL}")
    page.wait_for_load_state("networkidle")
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    *tapped, (_, dragged, _) = winning_line(DEAL)[: MOVES + 1]
    for _, card, pile in tapped:
        tab.settled()
        tab.click(card, pile)
    expect(page.locator("#moves")).to_have_text(str(MOVES))
    answers = page.evaluate("Promise.all(answers)")
    report.figure(f"{name}: a tap shows, CPU / {SLOWDOWN}, median", median(answers), "ms")
    report.at_most(f"{name}: a tap shows, slowest of {len(answers)}", max(answers), INPUT_MS, "ms")

    tab.settled()
    page.mouse.move(*tab.point(dragged))
    page.mouse.down()
    page.evaluate(RECORD_FRAMES)
    page.mouse.move(20, 200, steps=DRAG_STEPS)
    times = page.evaluate("frameTimes")
    assert dragged in tab.marked("dragged")
    dropped = round((times[-1] - times[0]) / FRAME_MS) - (len(times) - 1)
    report.at_most(f"{name}: frames dropped in a drag of {len(times)}", dropped, 0)
    page.close()


def returning_device(browser: Browser, url: str) -> BrowserContext:
    """Makes a phone that has visited once, made a move, and closed the tab."""
    device = browser.new_context(**PHONE)
    device.add_init_script(WATCH)
    tab = Tab(device.new_page()).open(f"{url}/deal/{DEAL}").offline_ready()
    tab.type(winning_line(DEAL)[0][0])
    expect(tab.page.locator("#table")).to_have_attribute("data-unsaved", "0")
    tab.page.close()
    return device


def measure_return(report: Report, network: str, device: BrowserContext, url: str) -> None:
    times = []
    for _ in range(RETURNS):
        page = device.new_page()
        # A browser stops an idle service worker, so a real return visit has to start it.
        workers = device.new_cdp_session(page)
        workers.send("ServiceWorker.enable")
        workers.send("ServiceWorker.stopAllWorkers")
        page.goto(url)
        times.append(page.evaluate("playable"))
        page.close()
    report.at_most(f"Return, {network}: playable, median", median(times), RETURN_MS, "ms")
    report.figure(f"Return, {network}: slowest of {RETURNS}", max(times), "ms")


def measure_returns(report: Report, browser: Browser, server: Server) -> None:
    """A page's throttling does not reach its service worker, so a proxy makes the bad networks."""
    with Gateway(server.port) as gateway:
        device = returning_device(browser, gateway.url)
        gateway.latency = LATENCY_MS / 1000
        measure_return(report, f"{LATENCY_MS} ms latency", device, gateway.url)
        gateway.hang()
        measure_return(report, "network hanging", device, gateway.url)
        device.close()
    device = returning_device(browser, server.url)
    measure_return(report, "server up", device, server.url)
    server.kill()
    measure_return(report, "server killed", device, server.url)


def main() -> None:
    report = Report("First visit")
    with TemporaryDirectory() as data_dir, Server(data_dir) as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=require("chromium"))
        for name, screen in ("Phone", PHONE), ("Desktop", DESKTOP):
            visits = [visit(browser, screen, server.url) for _ in range(VISITS)]
            measure_loading(report, name, visits, server.url)
            measure_input(report, name, new_device(browser, screen), server.url)
        measure_returns(report, browser, server)
    report.finish()


if __name__ == "__main__":
    main()
