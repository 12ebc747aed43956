import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import Player, Socket


def test_removing_a_member_closes_their_sockets_and_no_others(server):
    organiser, member = Player(server), Player(server)
    club = organiser.http.post("clubs", json={"name": "Ours"}).json()
    members = f"clubs/{club['id']}/members"
    joined = member.http.post(members, json={"invitation": club["invitation"]}).json()
    held = organiser.http.post("tournaments", json={"deals": 1, "club": club["id"]}).json()

    def socket_of(player):
        headers = {"Authorization": player.http.headers["Authorization"]}
        return Socket(server, f"/ws/tournaments/{held['id']}", additional_headers=headers)

    with socket_of(organiser) as stays, socket_of(member) as goes:
        organiser.http.delete(f"{members}/{joined['you']['id']}")
        assert goes.receive()["reason"] == "not_found"
        with pytest.raises(ConnectionClosed):
            goes.receive()
        assert stays.ask({"type": "ping"})["type"] == "pong"
