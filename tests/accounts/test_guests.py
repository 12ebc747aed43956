import pytest

from accounts.fair_use import limits
from accounts.models import Token, User
from tests.support.cookies import csrf_token
from tests.support.rest import Rest, refusal

pytestmark = pytest.mark.usefixtures("store")


def test_a_token_is_stored_only_as_a_hash():
    response = Rest().post("guests")
    token = response.json()["token"]
    assert (response.status_code, Rest(token).get("games").status_code) == (201, 200)
    assert token[3:] not in str(Token.objects.values().get())


def test_a_browser_becomes_one_guest_and_needs_its_csrf_token():
    browser = Rest()
    assert refusal(browser.post("session")) == (403, "permission_denied")
    browser.client.get("/")
    for _ in range(2):
        browser.client.defaults["HTTP_X_CSRFTOKEN"] = csrf_token(browser.client.cookies)
        assert browser.post("session").json() == {
            "name": User.objects.get().username,
            "guest": True,
        }
    del browser.client.defaults["HTTP_X_CSRFTOKEN"]
    assert refusal(browser.post("games")) == (403, "permission_denied")


@pytest.mark.parametrize(("name", "path"), [("GUESTS", "guests"), ("GAMES", "games")])
def test_too_many_guests_or_games_are_refused(guest, name, path, settings, monkeypatch):
    monkeypatch.setattr(limits, name, limits.Limit(f"test {path}", "2 per minute"))
    settings.RATE_LIMITS_ON = True
    assert [guest.post(path).status_code for _ in range(2)] == [201, 201]
    assert refusal(guest.post(path)) == (429, "rate_limited")
