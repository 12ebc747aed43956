"""Curio on a real server, whose solver is a process of its own."""

from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from games.solver.dealing import reserve
from tests.support.client import Player, chain, command
from tests.support.processes import wait_until
from tests.support.stack import solvers

# Proving it lost takes over a million positions.
SLOW_DEAL = -2


def test_the_board_is_playable_while_the_kernels_compile(start_server, tmp_path):
    player = Player(start_server(NUMBA_CACHE_DIR=str(tmp_path / "empty")))
    state = player.http.post("games", json={"difficulty": "hard"}).json()
    assert state["deal"] in reserve(cells=3)
    with player.socket(state["id"]) as socket:
        assert socket.ask({"type": "hint", "id": "h"})["hints"] == 1
        assert socket.receive()["stage"] == "starting"
        socket.send(command("move", move="1a"))
        moved = socket.until("state", "hint")[-1]
        assert (moved["type"], moved["moves"]) == ("state", 1)
        hint = socket.until("hint")[-1]
    assert (hint["id"], hint["verdict"], hint["head"]) == ("h", "winning", None)


def test_fifty_cancelled_hints_leave_memory_flat_and_moves_answered(start_server):
    player = Player(start_server())
    with player.socket(player.new_game(SLOW_DEAL)) as socket:
        socket.send({"type": "hint", "id": "first", "deeper": True})
        assert socket.until("hint")[-1]["verdict"] == "lost"
        processes = [psutil.Process(player.server.process.pid), *solvers(player.server)]
        memory = [process.memory_info().rss for process in processes[::2]]
        for move in chain(["1a", *["ab", "ba"] * 25]):
            socket.send({"type": "hint", "id": "again", "deeper": True})
            socket.send(move)
            socket.send({"type": "cancel_hint"})
            assert move["id"] in [frame.get("head") for frame in socket.until("hint_cancelled")]
        grown = [p.memory_info().rss - was for p, was in zip(processes[::2], memory, strict=True)]
        assert max(grown) < 20 * 2**20
        with pytest.raises(TimeoutError):
            socket.receive(timeout=1)


def test_one_players_queue_starves_nobody_and_can_be_cancelled_through_rest(server):
    greedy, other = Player(server), Player(server)
    slow, ordinary = greedy.new_game(SLOW_DEAL), other.new_game(1)
    path = f"games/{slow}/hint"
    with ThreadPoolExecutor(30) as pool:
        asked = [pool.submit(greedy.http.post, path, json={"deeper": True}) for _ in range(30)]
        wait_until(lambda: len(greedy.http.get(path).json()["results"]) >= 25, "the queue to fill")
        for deeper in False, True:
            answer = other.http.post(f"games/{ordinary}/hint", json={"deeper": deeper})
            assert answer.json()["verdict"] == "winning"
        assert len(greedy.http.get(path).json()["results"]) >= 10
        assert greedy.http.delete(path).status_code == 204
    assert [each.result().json().get("reason") for each in asked].count("cancelled") >= 10


def test_a_killed_solver_is_replaced_and_a_killed_server_leaves_none_behind(start_server):
    player = Player(start_server())
    path = f"games/{player.new_game(1)}/hint"
    assert player.http.post(path).status_code == 200
    [first] = solvers(player.server)
    first.kill()
    assert player.http.post("games", json={}).status_code == 201
    wait_until(lambda: player.http.post(path).status_code == 200, "a new solver")
    [second] = solvers(player.server)
    player.server.kill()
    assert second != first
    wait_until(lambda: not second.is_running() or second.status() == "zombie", "it to exit", 10)


def test_a_search_is_cancelled_through_another_process(start_server, redis):
    here, there = (start_server(REDIS_URL=redis.url) for _ in range(2))
    player = Player(here)
    path = f"games/{player.new_game(SLOW_DEAL)}/hint"
    with ThreadPoolExecutor() as threads:
        asked = threads.submit(player.http.post, path, json={"deeper": True}, timeout=120)
        wait_until(lambda: player.http.get(path).json()["results"], "the search")
        assert Player(there, player.token).http.delete(path).status_code == 204
        assert asked.result().json()["reason"] == "cancelled"
