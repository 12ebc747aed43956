import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.proxy import Proxy
from tests.browser.tab import PATIENCE_MS, Tab
from tests.support.programs import require

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Chromium logs these itself for a request that fails, however well the page copes.
NETWORK_NOISE = ("Failed to load resource", "WebSocket connection to")


@pytest.fixture(scope="package")
def browser():
    """Scoped to the package, because Playwright keeps an event loop running in this thread."""
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        # The same engine without the browser's own interface, which costs more than our pages do.
        program = shutil.which("chromium-headless-shell") or require("chromium")
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def device(browser, server):
    """Makes a first tab on a new device. Any error in its console fails the test."""
    contexts, errors = [], []

    def new(url=server.url, size=(1100, 760), *, faulty_network=False, **options):
        options.setdefault("reduced_motion", "reduce")
        # An installation takes time, so only tests that ask for "allow" get one.
        options.setdefault("service_workers", "block")
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(base_url=url, viewport=viewport, **options)
        context.set_default_timeout(PATIENCE_MS)

        def logged(message):
            is_expected = faulty_network and message.text.startswith(NETWORK_NOISE)
            if message.type == "error" and not is_expected:
                errors.append(message.text)

        context.on("console", logged)
        context.on("weberror", lambda failure: errors.append(failure.error.stack))
        contexts.append(context)
        return Tab(context.new_page())

    yield new
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def tab(device):
    return device()


@pytest.fixture
def proxy(server):
    with Proxy(server.port) as running:
        yield running
