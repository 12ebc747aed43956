import pytest
from django.core.management import CommandError, call_command

from accounts.models import Token
from accounts.tokens import MOST_TOKENS
from tests.support.rest import Rest, refusal


def test_a_token_is_shown_once_and_only_its_owner_revokes_it(member, visitor):
    response = member.submit("", name="<i>script</i>")
    token = response.context["new_token"]
    assert response.status_code == 201
    assert "no-store" in response["Cache-Control"]
    page = member.get("/account/").text
    assert token not in page + str(Token.objects.values().get())
    assert "&lt;i&gt;script" in page
    revoke = f"tokens/{Token.objects.get().pk}/revoke"
    visitor.sign_up("player2")
    assert visitor.submit(revoke).status_code == 302
    assert Rest(token).get("games").status_code == 200
    member.submit(revoke)
    assert refusal(Rest(token).get("games")) == (401, "bad_token")
    assert "The token is revoked." in member.get("/account/").text
    assert member.submit(revoke).url == "/account/"
    assert "no longer has that token" in member.get("/account/").text


def test_an_account_has_only_so_many_tokens(member, limits_on):
    pages = [member.submit("", name="script") for _ in range(MOST_TOKENS + 1)]
    assert pages[-1].status_code == 200
    assert "Revoke one first" in pages[-1].text
    assert Token.objects.count() == MOST_TOKENS


def test_the_command_prints_only_a_token(store, capsys):
    with pytest.raises(CommandError, match="--create"):
        call_command("token", "player1")
    call_command("token", "player1", create=True)
    call_command("token", "PLAYER1", create=True)
    tokens = capsys.readouterr().out.splitlines()
    assert [Rest(token).get("games").status_code for token in tokens] == [200, 200]
    assert {token.user.username for token in Token.objects.all()} == {"player1"}
