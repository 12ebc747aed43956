import time

from tests.browser.proxy import Proxy
from tests.other_browsers.window import Window

# After this long, Firefox holds a failed socket back for over 5 seconds. WebKit never does.
OUTAGE_SECONDS = {"Firefox": 14, "WebKit": 3}


def test_the_link_is_back_within_five_seconds_of_an_outage(browser, server):
    with Proxy(server.port) as proxy:
        window = Window(browser, proxy.url).open("/deal/1")
        proxy.go_down()
        window.type("1a")
        window.expect_text("#link", "Reconnecting · 1 move to save")
        time.sleep(OUTAGE_SECONDS[type(browser).__name__])
        # The worst moment for the server to come back is just after a try.
        proxy.turned_away.clear()
        assert proxy.turned_away.wait(60)
        proxy.mend()
        mended_at = time.monotonic()
        window.connected()
        assert time.monotonic() - mended_at < 5
        assert window.agreed_state()["line"] == [["1a"]]
