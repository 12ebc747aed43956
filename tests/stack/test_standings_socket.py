"""`/ws/contests/ID` on real servers."""

import pytest

from tests.stack.test_contests import win
from tests.support.client import Player, Socket, command


def watching(server, contest, player):
    headers = {"Authorization": f"Bearer {player.token}"}
    return Socket(server, f"/ws/contests/{contest}", additional_headers=headers)


def comparable(standings):
    return {key: value for key, value in standings.items() if key not in ("type", "now", "url")}


def test_each_viewer_is_pushed_what_a_request_would_give_them(server):
    hold_a_contest(server, server)


@pytest.mark.thorough
def test_so_is_a_viewer_on_another_process_without_redis(start_server, database_url):
    hold_a_contest(*(start_server(DATABASE_URL=database_url) for _ in range(2)))


def hold_a_contest(here, there):
    host, winner, second, loser, playing, _ = viewers = [Player(here) for _ in range(6)]
    contest = host.http.post("contests", json={"deal": 1}).json()["id"]
    sockets = [watching(there, contest, each) for each in viewers]
    latest = {socket: socket.first for socket in sockets}

    def pushed():
        answers = [each.http.get(f"contests/{contest}").json() for each in viewers]
        for socket, answer in zip(sockets, answers, strict=True):
            while comparable(latest[socket]) != comparable(answer):
                latest[socket] = socket.receive()
        return answers

    def enter(player, reference):
        return player.http.post(f"contests/{contest}/attempt", json={"reference": reference}).json()

    enter(playing, "p")
    loser.send(enter(loser, "l")["id"], command("abandon"))
    win(winner, enter(winner, "w"))
    win(second, enter(second, "s"))
    seen = pushed()
    assert [each["deal"] for each in seen] == [None, 1, 1, 1, None, None]
    assert [each["results"][0]["reference"] is not None for each in seen] == [True] + [False] * 5
    assert {each["you"]["rank"] for each in seen[1:3]} == {1, 2}

    assert winner.http.patch("preferences", json={"private_games": True}).is_success
    assert [row["game"] for row in pushed()[0]["results"]].count(None) == 1

    host.http.post(f"contests/{contest}/close")
    assert {(each["status"], each["deal"]) for each in pushed()} == {("closed", 1)}
    for socket in sockets:
        socket.connection.close()
