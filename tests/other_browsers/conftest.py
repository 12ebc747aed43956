import pytest

from tests.other_browsers.firefox import start_firefox
from tests.other_browsers.webkit import start_webkit
from tests.other_browsers.window import Window

STARTERS = {"firefox": start_firefox, "webkit": start_webkit}


@pytest.fixture(scope="package", params=STARTERS)
def browser(request, tmp_path_factory):
    with STARTERS[request.param](tmp_path_factory.mktemp(request.param)) as running:
        running.resize(1100, 760)
        yield running


@pytest.fixture
def window(browser, server):
    """On a device that the server has not seen."""
    window = Window(browser, server.url)
    yield window
    window.visit("/healthz").run("() => localStorage.clear()")
    browser.forget_cookies()
