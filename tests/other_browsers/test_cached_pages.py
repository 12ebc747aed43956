from tests.browser.proxy import Proxy
from tests.other_browsers.window import Window


def test_the_lessons_open_with_no_server_and_other_pages_say_that_they_need_it(browser, server):
    with Proxy(server.port) as proxy:
        window = Window(browser, proxy.url).open("/")
        window.expect_data("html", "offline", "ready")
        proxy.go_down()
        window.visit("/lessons/moving").expect_at("QH", "3")
        window.type("31")
        window.expect_text("#onward a", "Next lesson")
        window.visit("/daily").expect_text("main h1", "This page needs the server")
        window.expect_text(".who", "Sign in")
