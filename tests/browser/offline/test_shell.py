"""The pages that open with no server, and those that say that they need it."""

from urllib.parse import urlencode

from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.browser.accounts import enter
from tests.browser.offline.pages import NEEDS_SERVER, cached_text, heading, is_from_cache
from training.lessons.basics import LESSONS

NOTE_REGISTRATION = """{
  const { register } = ServiceWorkerContainer.prototype;
  ServiceWorkerContainer.prototype.register = function (url) {
    window.statusAtRegistration = document.getElementById("table").dataset.status ?? "none";
    return register.call(this, url);
  };
}"""


def test_one_visit_puts_the_board_the_lessons_and_the_help_on_the_device(visit, start_server):
    server = start_server()
    first = visit(server.url)
    server.kill()
    tab = first.another()
    first.page.close()
    # The browser's ordinary cache could hide a file that the service worker lacks.
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    lost = []
    tab.page.on("requestfailed", lambda request: lost.append((request.url, request.failure)))

    for path in "/", "/deal/617?difficulty=hard", "/deal/-1":
        tab.page.goto(path)
        expect(tab.button("New Deal")).to_be_visible()
    for path in "/help", "/settings", "/lessons", f"/lessons/{LESSONS[-1].slug}":
        response = tab.page.goto(path)
        assert "default-src 'self'" in response.headers["content-security-policy"]
        expect(heading(tab)).not_to_have_text(NEEDS_SERVER)
        way_back = f"{server.url}/account/sign-in?{urlencode({'next': path})}"
        expect(tab.page.locator(".who")).to_have_attribute("href", way_back)
    expect(tab.page.locator("[data-card]")).to_have_count(52)
    assert [url for url, why in lost if "/static/" in url and "ABORTED" not in why] == []

    for path in "/daily", "/leaderboards/", "/account/", "/games/another1game", "/deal/0":
        tab.page.goto(path)
        expect(heading(tab)).to_have_text(NEEDS_SERVER)
    tab.expect_accessible()
    tab.page.get_by_role("link", name="Play FreeCell").click()
    expect(tab.button("New Deal")).to_be_visible()

    tab.page.goto("/daily")
    server.start()
    tab.button("Try again").click()
    expect(heading(tab)).to_contain_text("aily")


def test_the_installation_waits_until_the_board_is_playable(device, gateway):
    gateway.latency = 0.1
    tab = device(gateway.url, service_workers="allow")
    tab.page.add_init_script(NOTE_REGISTRATION)
    tab.open("/").offline_ready()
    assert tab.page.evaluate("statusAtRegistration") == tab.state()["status"]


def test_a_proxys_error_counts_as_no_server_but_our_own_page_stays(visit, gateway):
    tab = visit(gateway.url)
    for status in 502, 503, 504:
        gateway.error = status, "<h1>Bad gateway</h1>"
        tab.page.goto("/daily")
        expect(heading(tab)).to_have_text(NEEDS_SERVER)
        tab.page.goto("/help")
        assert is_from_cache(tab)
    gateway.error = 503, render_to_string("503.html")
    tab.page.goto("/daily")
    expect(heading(tab)).to_have_text("Back shortly")


def test_neither_a_quick_nor_a_hanging_network_holds_up_the_board(visit, gateway):
    tab = visit(gateway.url)
    assert is_from_cache(tab.open("/"))
    gateway.hang()
    tab.page.goto("/", timeout=8000)
    assert is_from_cache(tab)
    gateway.mend()
    tab.connected()


def test_a_slow_server_still_answers_what_only_it_can(visit, device, gateway):
    others_game = device().open("/deal/5").path
    tab = visit(gateway.url)
    gateway.latency = 0.15
    for path in "/deal/0", "/deal/8589934592", "/deal/1?difficulty=odd", "/games/nosuchgame12":
        assert tab.page.goto(path).status == 404
    tab.open(others_game)
    assert not is_from_cache(tab)
    expect(tab.page.get_by_text("You are watching")).to_be_visible()


def test_the_api_the_admin_and_forms_pass_the_service_worker_by(visit, server):
    tab = visit(server.url)
    answered = []
    tab.page.on("response", lambda it: it.from_service_worker and answered.append(it.request))
    enter(tab, "Sign up", "passerby")
    assert {request.method for request in answered} == {"GET"}
    assert [request.url for request in answered if "/api/" in request.url] == []
    for path in "/api/v1/preferences", "/healthz", "/admin/login/":
        tab.page.goto(path)
        assert f"{server.url}{path}" not in [request.url for request in answered]


def test_the_cache_holds_nothing_of_the_account_that_installed_it(device, server):
    elsewhere = enter(device().open("/"), "Sign up", "secretname")
    tab = device(service_workers="allow", storage_state=elsewhere.page.context.storage_state())
    tab.open("/").offline_ready()
    expect(tab.page.locator(".who")).to_have_text("secretname")
    assert "How to play" in cached_text(tab)
    assert "secretname" not in cached_text(tab)
