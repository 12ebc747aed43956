import httpx
import pytest

from tests.support.client import Socket
from tests.support.cookies import csrf_token, session_key


class Browser:
    """One jar of cookies, which every site on the host shares, as in a real browser."""

    def __init__(self):
        self.http = httpx.Client(timeout=30)

    def game_at(self, server):
        page = self.http.get(server.url)
        name = page.text.partition('data-csrf-cookie="')[2].partition('"')[0]
        headers = {"X-CSRFToken": self.http.cookies[name]}
        self.http.post(f"{server.url}/api/v1/session", headers=headers).raise_for_status()
        table = self.http.post(f"{server.url}/api/v1/table", json={"deal": 1}, headers=headers)
        return table.json()["id"]

    def owns(self, server, game):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        with Socket(server, f"/ws/games/{game}", additional_headers={"Cookie": cookies}) as socket:
            return socket.first["yours"]


@pytest.fixture
def browser():
    return Browser()


def test_through_a_wrong_secret_key_and_back(start_server, browser):
    games = []
    for key in "", "a key that was never the right one", "":
        server = start_server(FREECELL_SECRET_KEY=key)
        games.append(browser.game_at(server))
        server.kill()
    assert len(set(games)) == 1


def test_beside_another_django_site_and_another_freecell(server, start_server, browser):
    game, neighbour = browser.game_at(server), start_server()
    theirs = browser.game_at(neighbour)
    for name in "sessionid", "csrftoken":
        browser.http.cookies.set(name, "n" * 32, "127.0.0.1")
    assert (browser.game_at(server), browser.game_at(neighbour)) == (game, theirs)
    assert browser.owns(server, game)
    assert browser.http.cookies["sessionid"] == "n" * 32


def test_with_the_cookies_of_the_first_release(server, browser):
    game, cookies = browser.game_at(server), browser.http.cookies
    old = {"sessionid": session_key(cookies), "csrftoken": csrf_token(cookies)}
    cookies.clear()
    for name, value in old.items():
        cookies.set(name, value, "127.0.0.1")
    assert browser.owns(server, game)
    open_tab = browser.http.post(
        f"{server.url}/api/v1/table", json={}, headers={"X-CSRFToken": old["csrftoken"]}
    )
    assert open_tab.json()["id"] == game
    cookies.set("sessionid", "n" * 32, "127.0.0.1")
    assert browser.game_at(server) == game
