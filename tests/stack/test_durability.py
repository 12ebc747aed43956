"""One crowd lives through every fault in turn, on each database where that matters.

The first and last tests share a quiet installation, whose idle minute passes during the others.
"""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from types import SimpleNamespace

import httpx
import pytest

from benchmarks.lines import moves_by_hand
from games.play.game_cache import SWEEP_SECONDS
from tests.support.client import Player, chain, command
from tests.support.cookies import csrf_token
from tests.support.crowd import PATIENCE_SECONDS, Crowd
from tests.support.data_dirs import new_data_dir
from tests.support.processes import wait_until
from tests.support.server import Server
from tests.support.services import Redis
from tests.support.stack import Stack, solvers

DATABASES = ["postgresql", "sqlite"]
PLAYERS = 200
IDLE_SECONDS = 60
# Proving it lost takes over a million positions.
SLOW_DEAL = -2

on_postgresql_alone = pytest.mark.parametrize("stack", DATABASES[:1], indirect=True)


def shuttle(length):
    return ["1a", *["ab", "ba"] * length][:length]


@pytest.fixture(scope="module")
def win():
    return moves_by_hand(1)


@pytest.fixture(scope="module")
def quiet(server, tmp_path_factory):
    """Two servers that started without Redis, and a game with an idle socket on each."""
    data_dir = new_data_dir(server, tmp_path_factory)
    with ExitStack() as parts:
        redis = Redis()
        here = Player(parts.enter_context(Server(data_dir, REDIS_URL=redis.url)))
        there = Player(parts.enter_context(Server(data_dir, REDIS_URL=redis.url)), here.token)
        game = here.new_game()
        sockets = [parts.enter_context(p.socket(game, ping_interval=None)) for p in (here, there)]
        here.send(game, *chain(["1a"]))
        followed_without_redis = [socket.receive()["moves"] for socket in sockets]
        parts.enter_context(redis)
        yield SimpleNamespace(
            redis=redis,
            sockets=sockets,
            followed_without_redis=followed_without_redis,
            idle_since=time.monotonic(),
        )


@pytest.fixture(scope="module", params=DATABASES)
def stack(request, server, tmp_path_factory):
    with Stack(new_data_dir(server, tmp_path_factory), request.param) as running:
        yield running


@pytest.fixture(scope="module")
def playing(stack, win):
    with Crowd(stack.servers, PLAYERS, win) as crowd:
        crowd.wait_for_everyone_to_move()
        yield crowd


@pytest.fixture
def crowd(playing):
    playing.forget_troubles()
    return playing


def assert_unharmed(stack, crowd):
    """Everyone plays on, and each history is its player's commands, once each and in order."""
    crowd.wait_for_everyone_to_move()
    answered = [(game, game.answered) for game in crowd.games()]
    stored = stack.stored_commands()
    for game, count in answered:
        assert len(stored[game.id]) >= count
        assert stored[game.id] == game.ids[: len(stored[game.id])]
    assert "Traceback" not in stack.log()


def assert_follows_through_redis(playing, watching):
    """The sweep alone would take a sweep a move: several times as long as this allows."""
    deadline = time.monotonic() + 5 * SWEEP_SECONDS
    state = playing.ask({"type": "sync"})
    for move in chain(shuttle(state["moves"] + 20)[state["moves"] :], state["head"]):
        assert watching.wait_for_version(playing.ask(move)["version"])["head"] == move["id"]
        assert time.monotonic() < deadline


def on_both_servers(stack):
    here = Player(stack.servers[0])
    return here, Player(stack.servers[1], here.token)


def all_at_once(*requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda request: request(), requests))


def test_servers_start_without_redis_and_tabs_follow_each_other(quiet):
    assert quiet.followed_without_redis == [1, 1]
    wait_until(lambda: quiet.redis.subscribers() == 2, "both servers to find Redis")


def test_two_processes_commanding_one_game_end_with_one_history(stack, crowd):
    here, there = on_both_servers(stack)
    game, history = here.new_game(), []
    with here.socket(game) as one, there.socket(game) as other:
        for number, move in enumerate(shuttle(30)):
            head = history[-1] if history else None
            rivals = [command("move", head, move=move) for _ in range(2)]
            is_resent = number % 3 == 2
            sent = rivals[:1] * 2 if is_resent else rivals
            for socket, each in zip((one, other), sent, strict=True):
                socket.send(each)
                socket.send({"type": "ping"})
            frames = one.until("pong") + other.until("pong")
            refused = {each["id"]: each["reason"] for each in frames if each["type"] == "refused"}
            assert list(refused.values()) == ([] if is_resent else ["stale"])
            [winner] = {each["id"] for each in sent} - set(refused)
            history.append(winner)
            states = {each["version"]: each for each in frames if each["type"] == "state"}
            assert states[max(states)]["head"] == winner
    assert stack.stored_commands()[game] == history
    assert here.state(game)["line"] == there.state(game)["line"] == [[m] for m in shuttle(30)]
    assert not crowd.troubled()


def test_a_killed_server(stack, crowd):
    victim = stack.servers[0]
    victim.kill()
    victim.start()
    assert_unharmed(stack, crowd)
    its_players = [regular for regular in crowd.regulars if regular.player.server is victim]
    assert crowd.troubled("disconnected") == crowd.troubled() == its_players


@on_postgresql_alone
def test_a_restart_of_redis(stack, crowd):
    here, there = on_both_servers(stack)
    game, logged = here.new_game(), stack.log().count("Cannot reach Redis")
    with here.socket(game) as playing, there.socket(game) as watching:
        stack.redis.stop()
        try:
            playing.ask(*chain(["1a"]))
            assert watching.receive()["moves"] == 1
            crowd.wait_for_everyone_to_move()
        finally:
            stack.redis.start()
        assert stack.log().count("Cannot reach Redis") > logged
        wait_until(lambda: stack.redis.subscribers() == 2, "both servers to subscribe again")
        assert_follows_through_redis(playing, watching)
    assert_unharmed(stack, crowd)
    assert not crowd.troubled()


@on_postgresql_alone
def test_a_killed_hint_solver(stack, crowd):
    player = Player(stack.servers[1])
    with player.socket(player.new_game(SLOW_DEAL)) as socket:
        socket.send({"type": "hint", "id": "doomed", "deeper": True})
        while socket.until("hint_progress")[-1]["stage"] != "searching":
            pass
        for solver in solvers(player.server):
            solver.kill()
        refusal = socket.until("refused", "hint")[-1]
        assert (refusal["id"], refusal.get("reason")) == ("doomed", "solver_failed")
        assert socket.ask(*chain(["1a"]))["moves"] == 1
    hint = player.http.post(f"games/{player.new_game(1)}/hint", timeout=90)
    assert hint.json()["verdict"] == "winning"
    assert_unharmed(stack, crowd)
    assert not crowd.troubled()


def test_a_worker_killed_in_the_middle_of_a_review(stack, crowd):
    player, moves = Player(stack.servers[0]), shuttle(101)
    game = player.new_game()
    with player.socket(game) as socket:
        for move in chain(moves):
            socket.send(move)
        socket.wait_for_version(1 + len(moves))

    def review():
        return player.http.get(f"games/{game}/review")

    wait_until(lambda: review().json()["progress"], "the review to begin", 120)
    stack.worker.kill()
    try:
        assert review().status_code == 202
    finally:
        stack.worker.start()
    wait_until(lambda: review().status_code == 200, "another worker to finish it", 120)
    assert len(review().json()["positions"]) == len(moves) + 1
    assert_unharmed(stack, crowd)
    assert not crowd.troubled()


@pytest.mark.skipif(not shutil.which("prlimit"), reason="needs Linux: apt-get install util-linux")
def test_a_full_disk(stack, crowd):
    player = Player(stack.servers[0])
    game, commands = player.new_game(), iter(chain(shuttle(500)))
    browser = httpx.Client(base_url=player.server.url)
    browser.headers["X-CSRFToken"] = csrf_token(browser.get("/").cookies)
    browser.post("/api/v1/session").raise_for_status()
    with closing(browser), stack.full_disk():
        crowd.wait_until(lambda: len(crowd.troubled("unavailable")) == PLAYERS, "the disk to fill")
        # PostgreSQL may still find a gap in a page for some.
        move, answer = next(
            (each, answer) for each in commands if (answer := player.send(game, each)).is_error
        )
        assert (answer.status_code, answer.json()["reason"]) == (503, "unavailable")
        assert player.state(game)["head"] == move["after"]
        assert browser.get(f"/games/{game}").status_code == 200
        if not stack.postgres:  # whose small table of sessions can still grow
            # After a checkpoint SQLite's log starts again, and has room for a few small writes.
            answers = (browser.post("/api/v1/session") for _ in range(20))
            assert next(each for each in answers if each.is_error).json()["reason"] == "unavailable"
    assert player.send(game, move).json()["head"] == move["id"]
    assert_unharmed(stack, crowd)
    assert not crowd.troubled("disconnected")


@on_postgresql_alone
def test_a_crash_and_restart_of_postgresql(stack, crowd):
    player = Player(stack.servers[0])
    game, [move], url = player.new_game(), chain(["1a"]), player.server.url
    stack.postgres.crash()
    try:
        crowd.wait_until(lambda: len(crowd.troubled("unavailable")) == PLAYERS, "refusals")
        # These queue behind the whole crowd's attempts to get back in.
        page, health, *answers = all_at_once(
            lambda: httpx.get(f"{url}/games/{game}", timeout=PATIENCE_SECONDS),
            lambda: httpx.get(f"{url}/healthz", timeout=PATIENCE_SECONDS),
            lambda: httpx.get(f"{url}/api/v1/games/{game}", timeout=PATIENCE_SECONDS),
            lambda: httpx.post(f"{url}/api/v1/guests", timeout=PATIENCE_SECONDS),
            lambda: player.send(game, move),
        )
    finally:
        stack.postgres.start()
    assert (page.status_code, health.status_code) == (503, 503)
    assert "Back shortly" in page.text
    assert {(each.status_code, each.json()["reason"]) for each in answers} == {(503, "unavailable")}
    assert_unharmed(stack, crowd)
    assert player.send(game, move).json()["moves"] == 1
    assert not crowd.troubled("disconnected")


def test_verify_passes_after_it_all(stack, crowd, win):
    crowd.wait_until(lambda: any(game.answered == len(win) for game in crowd.games()), "a win")
    verify = stack.servers[0].manage("verify")
    assert verify.returncode == 0, verify.stderr


def test_sockets_idle_for_a_minute_still_get_pushes_through_redis(quiet):
    time.sleep(max(0, quiet.idle_since + IDLE_SECONDS - time.monotonic()))
    assert_follows_through_redis(*quiet.sockets)
