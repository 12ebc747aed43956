from contextlib import suppress

import pytest
from websockets import ConnectionClosed, InvalidStatus

from tests.support import fc_solve
from tests.support.bad_commands import BAD_COMMANDS
from tests.support.client import Player, Socket, chain, command


@pytest.fixture
def player(server):
    return Player(server)


@pytest.fixture
def game(player):
    return player.new_game(1)


def close_code(socket):
    with suppress(ConnectionClosed):
        while socket.receive():
            pass
    return socket.connection.close_code


def test_a_whole_game_sent_without_waiting_is_answered_in_order(player, game):
    commands = chain(fc_solve.solution(1))
    with player.socket(game) as socket:
        for each in commands:
            socket.send(each)
        answers = [socket.receive() for _ in commands]
    states = [answer for answer in answers if answer["type"] == "state"]
    assert [state["head"] for state in states] == [each["id"] for each in commands[: len(states)]]
    assert states[-1]["status"] == "won"
    assert {answer["reason"] for answer in answers[len(states) :]} == {"game_over"}


def test_the_first_state_carries_the_layout_the_line_and_redo(player, game):
    first = command("move", move="6a")
    second = command("move", first["id"], move="6b", auto=True)
    for each in first, second, command("undo", second["id"]):
        player.send(game, each)
    with player.socket(game) as socket:
        assert socket.first["layout"]["columns"][5][-1] == "3D"
        assert (socket.first["line"], socket.first["redo"]) == (
            [["6a"]],
            [["6b", "6h", "6h", "bh"]],
        )
        assert socket.ask({"type": "sync"})["redo"] == socket.first["redo"]
        assert socket.ask({"type": "ping"}) == {"type": "pong", "version": socket.first["version"]}


def test_a_second_tab_and_a_stranger_follow_moves_from_the_socket_and_rest(server, player, game):
    first, second = chain(["1a", "2b"])
    with (
        player.socket(game) as one,
        player.socket(game) as other,
        Socket(server, f"/ws/games/{game}") as stranger,
    ):
        one.ask(first)
        assert other.receive()["head"] == stranger.receive()["head"] == first["id"]
        player.send(game, second)
        assert {each.receive()["head"] for each in (one, other, stranger)} == {second["id"]}


def test_of_two_tabs_that_play_at_once_one_lands_and_the_rest_of_the_other_is_stale(player, game):
    with player.socket(game) as one, player.socket(game) as other:
        for mine, theirs in zip(chain(["1a", "1b"]), chain(["2a", "2b"]), strict=True):
            one.send(mine)
            other.send(theirs)
        assert one.wait_for_version(3)["board"] == other.wait_for_version(3)["board"]
    moves = [event["move"] for event in player.events(game)[1:]]
    assert moves in (["1a", "1b"], ["2a", "2b"])


def test_a_move_sent_again_after_a_dropped_socket_lands_once(player, game):
    [move] = chain(["1a"])
    with player.socket(game) as socket:
        socket.send(move)
    with player.socket(game) as socket:
        assert socket.ask(move)["version"] == 2
    assert player.state(game)["status"] == "playing"


def test_a_hidden_tabs_pause_does_not_cost_another_device_its_moves(player, game):
    first, second = chain(["1a", "2b"])
    player.send(game, first)
    player.send(game, command("pause", "out of date"))
    state = player.send(game, second).json()
    assert (state["status"], state["moves"]) == ("playing", 2)


def test_bad_frames_are_each_refused_and_the_socket_plays_on(player, game):
    with player.socket(game) as socket:
        for name, (frame, reason) in {**BAD_COMMANDS, "binary": (b"\xff", "bad_json")}.items():
            answer = socket.ask(frame)
            assert (answer["type"], answer["reason"]) == ("refused", reason), name
        assert socket.ask({"type": "win", "id": "mine"})["id"] == "mine"
        assert socket.ask(command("move", move="1a"))["version"] == 2


def test_a_huge_frame_closes_the_socket_unread(player, game):
    with player.socket(game) as socket:
        socket.send("x" * 100_000)
        with pytest.raises(ConnectionClosed):
            socket.receive()
    assert player.state(game)["version"] == 1


def test_another_player_may_only_watch(server, player, game):
    with Player(server).socket(game) as socket:
        assert socket.first["yours"] is False
        assert socket.ask(command("move", move="1a"))["reason"] == "not_your_game"
    assert player.state(game)["version"] == 1


@pytest.mark.parametrize("origin", ["https://example.org", "http://127.0.0.1:1", "null"])
def test_a_foreign_origin_is_refused_even_on_another_port_of_this_host(player, game, origin):
    with pytest.raises(InvalidStatus, match="403"):
        player.socket(game, origin=origin)


def test_an_unknown_game_path_or_token_is_named_and_closed(server, player, game):
    for socket, reason, code in [
        (player.socket("none"), "not_found", 4404),
        (Socket(server, "/ws/elsewhere"), "not_found", 4404),
        (Player(server, token="fc_made_up").socket(game), "bad_token", 4403),
    ]:
        assert (socket.first["reason"], close_code(socket)) == (reason, code)


def test_a_flood_is_refused_then_closed_and_disturbs_nobody(start_server):
    server = start_server(FREECELL_RATE_LIMITS="on")
    flooder, bystander = Player(server), Player(server)
    flooded, other = flooder.new_game(), bystander.new_game()
    with flooder.socket(flooded) as flood, bystander.socket(other) as calm:
        for _ in range(600):
            flood.send(command("undo"))
        for _ in range(350):
            flood.send(command("move", move="1a"))
        assert calm.ask(command("move", move="1a"))["version"] == 2
        reasons = [flood.receive()["reason"] for _ in range(610)]
        assert reasons == ["nothing_to_undo"] * 600 + ["rate_limited"] * 10
        assert close_code(flood) == 4429
    assert flooder.send(flooded, command("move", move="1a")).status_code == 429
    assert flooder.state(flooded)["version"] == 1


def test_a_very_long_game_still_opens(player, game):
    with player.socket(game) as socket:
        commands = chain(["1a", *["ab", "ba"] * 5000])
        for each in commands:
            socket.send(each)
        socket.wait_for_version(len(commands) + 1)
    with player.socket(game) as socket:
        assert len(socket.first["line"]) == len(commands)
