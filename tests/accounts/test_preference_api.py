import pytest

from tests.accounts.visitor import Visitor
from tests.support.rest import refusal


def chosen(visitor, *names):
    return [visitor.get("/api/v1/preferences").json()[name] for name in names]


def test_a_guests_choices_carry_over_on_signing_up_but_not_in(visitor):
    visitor.api("session")
    visitor.api("preferences", {"theme": "dark"}, "patch")
    visitor.api("preferences", {"private_games": True}, "patch")
    visitor.sign_up()
    elsewhere = Visitor()
    elsewhere.api("session")
    elsewhere.api("preferences", {"theme": "light", "sound": True}, "patch")
    elsewhere.sign_in()
    assert chosen(elsewhere, "theme", "private_games", "sound") == ["dark", True, False]


@pytest.mark.parametrize(
    "body", [{"theme": "pink"}, {"felt": "pink"}, {"sound": 1}, {"is_staff": True}, [1]]
)
def test_a_bad_preference_is_refused(member, body):
    assert refusal(member.api("preferences", body, "patch"))[0] == 400
    assert chosen(member, "theme", "sound") == ["system", False]


def test_a_private_games_page_is_its_owners_alone(member, visitor):
    page = f"/games/{member.deal()}"
    assert visitor.get(page).status_code == 200
    member.api("preferences", {"private_games": True}, "patch")
    assert (member.get(page).status_code, visitor.get(page).status_code) == (200, 403)
    assert "This game is private" in visitor.get(page).text


def test_the_schema_describes_them(visitor):
    schema = visitor.get("/api/v1/schema").json()
    assert set(schema["paths"]["/api/v1/preferences"]) == {"get", "patch"}
    assert "left_handed" in schema["components"]["schemas"]["Preferences"]["properties"]
