"""A new release replaces the one on the device, while its pages may still be open."""

import os
import shutil
import sys

from playwright.sync_api import expect

from tests.browser.offline.gateway import Gateway
from tests.browser.offline.pages import is_from_cache, releases
from tests.support.server import ROOT

# The worker has each picture under its hashed address, which only the style sheet knows.
KING = """async () => {
  const sheet = await (await fetch(document.querySelector('[href*="game-page"]').href)).text();
  const base = document.querySelector('[href*="game-page"]').href;
  const picture = new URL(/"([^"]*courts\\/KS[^"]*)"/.exec(sheet)[1], base);
  return (await fetch(picture, { cache: "no-store" })).text();
}"""
NEW = "<!-- new -->"


def upgrade(server, folder):
    """Restarts the server on a copy of the frontend, with one script and one picture changed."""
    static = shutil.copytree(ROOT / "frontend", folder / "frontend") / "static/frontend"
    for name, addition in [
        ("lib/every-page.js", 'document.documentElement.dataset.release = "new";'),
        ("board/courts/KS.svg", NEW),
    ]:
        with (static / name).open("a") as file:
            file.write(addition)
    server.script = sys.executable, "-P", str(ROOT / "manage.py")
    server.env["PYTHONPATH"] = os.pathsep.join([str(folder), str(ROOT)])
    server.start()


def test_a_new_release_takes_over_without_harm_to_open_pages(visit, start_server, tmp_path):
    server = start_server()
    with Gateway(server.port) as gateway:
        playing = visit(gateway.url).open("/deal/1")
        [old] = releases(playing)
        gateway.go_down()
        server.kill()
        playing.type("1a")
        reading = playing.another()
        reading.page.goto("/help")
        assert is_from_cache(reading)

        # The untouched cached page moves to the new release by itself.
        upgrade(server, tmp_path)
        gateway.mend()
        expect(reading.page.locator("html")).to_have_attribute("data-release", "new")
        reading.offline_ready()
        assert playing.connected().agreed_state()["moves"] == 1

        # The page in use stays as it is, and can still load the old release's files.
        assert playing.page.locator("html").get_attribute("data-release") is None
        king = playing.page.evaluate(KING)
        assert "<svg" in king
        assert NEW not in king
        assert len(releases(playing)) == 2

        gateway.go_down()
        playing.page.goto("/")
        expect(playing.page.locator("html")).to_have_attribute("data-release", "new")
        assert NEW in playing.page.evaluate(KING)

        def has_old_release():
            reading.page.reload()
            return old in releases(reading.offline_ready())

        reading.eventually(has_old_release, False)
        assert len(releases(reading)) == 1


def test_an_installation_that_is_cut_short_is_not_called_ready(device, server):
    tab = device(service_workers="allow", faulty_network=True)
    context = tab.page.context
    context.route("**/courts/QH*", lambda route: route.abort())
    with context.expect_event("requestfailed", lambda request: request.service_worker):
        tab.open("/")
    has_worker = "async () => !!(await navigator.serviceWorker.getRegistration())?.installing"
    tab.eventually(lambda: tab.page.evaluate(has_worker), False)
    assert tab.page.locator("html").get_attribute("data-offline") is None
    context.unroute_all()
    tab.reload().offline_ready()
