"""Real processes, killed and restarted."""

from contextlib import suppress

from websockets import ConnectionClosed

from tests.support.client import Player, chain, command
from tests.support.services import Postgres

SHUTTLE = ["1a", *["ab", "ba"] * 200]


def test_every_answered_move_survives_a_kill(start_server, database_url):
    server = start_server(DATABASE_URL=database_url)
    player = Player(server)
    game, commands = player.new_game(), chain(SHUTTLE)
    with player.socket(game) as socket:
        for each in commands:
            socket.send(each)
        answered = [socket.receive()["head"] for _ in range(30)]
        server.kill()
        with suppress(ConnectionClosed):
            while True:
                answered.append(socket.receive()["head"])
    server.start()
    assert [event["command"] for event in player.events(game)[1 : len(answered) + 1]] == answered
    with player.socket(game) as socket:
        assert [socket.ask(each) for each in commands][-1]["moves"] == len(commands)
    assert server.manage("verify").returncode == 0


def test_play_is_refused_while_postgresql_is_down_and_goes_on_after(start_server):
    with Postgres() as postgres:
        player = Player(start_server(DATABASE_URL=postgres.new_database()))
        game, move = player.new_game(), command("move", move="1a")
        with player.socket(game) as socket:
            postgres.stop()
            try:
                socket.send(move)
                assert socket.receive(timeout=60)["reason"] == "unavailable"
            finally:
                postgres.start()
            socket.send(move)
            assert socket.wait_for_version(2, timeout=60)["moves"] == 1
