import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import psutil
import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from contests.dailies.past import earliest_day
from games.rules.board import Board
from tests.support import fc_solve
from tests.support.client import Player, Socket, chain, command
from tests.support.processes import wait_until
from tests.support.server import ROOT


def win(player, state):
    layout = Board(tuple(map(tuple, state["board"]["columns"])), tuple(state["board"]["cells"]))
    with player.socket(state["id"]) as link:
        for move in chain(fc_solve.solution_of(layout)):
            if (state := link.ask(move))["status"] == "won":
                return state
    raise AssertionError("The solution did not win.")


def until(link, condition):
    while not condition(frame := link.receive()):
        pass
    return frame


def test_requests_at_once_to_two_processes_make_one_daily_and_one_attempt(
    start_server, database_url
):
    servers = [start_server(DATABASE_URL=database_url) for _ in range(2)]
    token = Player(servers[0]).token
    callers = [Player(server, token) for server in servers * 4]
    daily = callers[0].http.get("dailies").json()["today"][0]["id"]
    with ThreadPoolExecutor(len(callers)) as pool:
        answers = list(pool.map(lambda each: each.http.post(f"contests/{daily}/attempt"), callers))
    assert sorted(answer.status_code for answer in answers) == [200] * 7 + [201]
    assert {answer.json()["id"] for answer in answers} == {
        game["id"] for game in callers[0].http.get("games").json()["results"]
    }

    past = f"daily-{earliest_day() + timedelta(days=60)}-relaxed"
    with ThreadPoolExecutor(len(callers)) as pool:
        answers = list(pool.map(lambda each: each.http.post(f"dailies/{past}/game"), callers))
    assert sorted(answer.status_code for answer in answers) == [200] * 7 + [201]
    assert len({(answer.json()["id"], answer.json()["deal"]) for answer in answers}) == 1


@pytest.fixture
def portal(server, monkeypatch):
    """The functions of the examples in the portal's manual."""
    monkeypatch.setenv("FREECELL_URL", server.url)
    monkeypatch.setenv("FREECELL_TOKEN", server.manage("token", "club", "--create").stdout.strip())
    names = {}
    manual = (ROOT / "docs/organisers/portals.md").read_text()
    for example in re.findall(r"```python\n(.*?)```", manual, re.S):
        exec(example, names)
    return names


def test_the_portals_tournament_in_the_docs_works(server, portal):
    tournament, links, references = portal["hold_tournament"]("Club night", ["first", "second"])
    member, stranger = Player(server), Player(server)
    [reference] = parse_qs(urlsplit(links["second"]).query)["ref"]
    assert stranger.http.post(f"tournaments/{tournament}/entry").status_code == 403
    bearer = {"Authorization": f"Bearer {member.token}"}
    with (
        Socket(server, f"/ws/tournaments/{tournament}", additional_headers=bearer) as own,
        Socket(server, f"/ws/tournaments/{tournament}") as projector,
    ):
        own.send({"type": "attempt", "reference": reference})
        win(member, own.until("state", "refused")[-1])
        pushed = until(projector, lambda frame: frame["results"][0]["won"] == 1)
        assert reference not in str(pushed)
        assert "game" not in pushed["results"][0]["deals"][0]
        until(own, lambda frame: frame["you"] and frame["you"]["won"] == 1)
        table, spreadsheet = portal["finish_tournament"](tournament, references)
        until(projector, lambda frame: (frame["status"], frame["entrants"]) == ("closed", 1))
    assert table == [("second", 1, 1)]
    assert reference.encode() in spreadsheet


def test_the_portal_in_the_docs_works(server, portal):
    contest, links, references = portal["make_contest"]("Club night", ["first", "second"])
    player = Player(server)
    assert player.http.get(links["second"].replace("/contests/", "/api/v1/contests/")).is_success
    [reference] = parse_qs(urlsplit(links["second"]).query)["ref"]
    state = player.http.post(f"contests/{contest}/attempt", json={"reference": reference}).json()
    won = win(player, state)
    assert list(portal["winners"](contest, references)) == [
        ("second", won["moves"], won["elapsed_ms"] / 1000)
    ]


def test_a_races_socket_follows_it_and_keeps_boards_from_those_still_racing(server):
    first, second = Player(server), Player(server)
    race = first.http.post("contests", json={"kind": "race", "deal": 617}).json()["id"]
    bearer = {"Authorization": f"Bearer {second.token}"}
    with (
        Socket(server, f"/ws/races/{race}") as spectator,
        Socket(server, f"/ws/races/{race}", additional_headers=bearer) as racing,
    ):
        for racer in first, second:
            racer.http.post(f"races/{race}/seat", json={"ready": True})
        until(spectator, lambda frame: frame["status"] == "open")
        states = [racer.http.post(f"contests/{race}/attempt").json() for racer in (first, second)]
        with Socket(server, f"/ws/games/{states[0]['id']}", additional_headers=bearer) as peeking:
            assert peeking.first["reason"] == "contest_not_over"
        win(first, states[0])
        seen = until(spectator, lambda frame: frame["racers"][0]["rank"] == 1)["racers"][0]
        assert (seen["cards_home"], seen["board"]) == (52, states[0]["board"])
        frames = [racing.first]
        while not (frames[-1]["racers"][0]["rank"]):
            frames.append(racing.receive())
        assert "columns" not in json.dumps(frames)
        second.send(states[1]["id"], command("abandon"))
        over = until(racing, lambda frame: frame["status"] == "closed")
        assert over["racers"][0]["board"]["foundations"]["S"] == 13


def test_a_watcher_that_stops_reading_is_dropped_and_nobody_else_is(server):
    player = Player(server)
    game = player.new_game()
    handshake = ClientProtocol(parse_uri(f"ws://127.0.0.1:{server.port}/ws/games/{game}"))
    with socket.socket() as deaf, player.socket(game) as link, Player(server).socket(game) as other:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        deaf.connect(("127.0.0.1", server.port))
        deaf.sendall(handshake.connect().serialize())

        def is_connected():
            connections = psutil.Process(server.process.pid).net_connections()
            return any(each.raddr and each.raddr == deaf.getsockname() for each in connections)

        wait_until(is_connected, "the watcher")
        for move in chain(["1a", *["ab", "ba"] * 600]):
            state = link.ask(move)
        assert not is_connected()
        assert other.wait_for_version(state["version"])["moves"] == 1201
