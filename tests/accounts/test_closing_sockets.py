import re

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.accounts.visitor import NEW_PASSWORD, PASSWORD
from tests.support.client import Player, Socket
from tests.support.cookies import csrf_token, session_header


class Member:
    """An account on the real server, with a game."""

    def __init__(self, server, name):
        self.server = server
        self.http = httpx.Client(base_url=server.url, trust_env=False, verify=False, timeout=30)
        self.http.get("/")
        assert self.submit("sign-up", username=name, password1=PASSWORD).status_code == 302
        page = self.submit("", name="script").text
        self.program = Player(server, re.search(r"fc_[\w-]{43}", page)[0])
        self.revoke = re.search(r"tokens/\d+/revoke", page)[0]
        self.game = self.program.new_game()

    def submit(self, page, **fields):
        headers = {"X-CSRFToken": csrf_token(self.http.cookies)}
        return self.http.post(f"/account/{page}", data=fields, headers=headers)

    def socket(self):
        headers = session_header(self.http.cookies)
        return Socket(self.server, f"/ws/games/{self.game}", additional_headers=headers)


def closing_reason(socket):
    reason = socket.receive(5)["reason"]
    with pytest.raises(ConnectionClosed) as closed:
        socket.receive(5)
    assert closed.value.rcvd.code == 4403
    return reason


def test_each_loss_of_access_closes_its_own_sockets_and_no_others(server):
    member = Member(server, "player11")
    with (
        member.socket() as browser,
        member.program.socket(member.game) as program,
        Player(server).socket(member.game) as watcher,
    ):
        member.program.http.patch("preferences", json={"private_games": True})
        assert closing_reason(watcher) == "private_game"
        assert program.ask({"type": "ping"})["type"] == "pong"
        member.submit(member.revoke)
        assert closing_reason(program) == "bad_token"
        assert browser.ask({"type": "ping"})["type"] == "pong"
        member.submit("sign-out")
        assert closing_reason(browser) == "signed_out"


def test_a_new_password_and_deactivation_close_sockets(server):
    member = Member(server, "player12")
    with member.socket() as browser, member.program.socket(member.game) as program:
        new = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
        member.submit("password", oldpassword=PASSWORD, **new)
        assert closing_reason(browser) == "signed_out"
        deactivate = "u = User.objects.get(username='player12'); u.is_active = False; u.save()"
        assert server.manage("shell", "-c", deactivate).returncode == 0
        assert closing_reason(program) == "bad_token"
