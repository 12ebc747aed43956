"""Each feature through each interface that people call, on a new game and a very long one."""

import time
from collections.abc import Callable
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.report import Report
from tests.support.client import Player, chain, command
from tests.support.server import Server

LONG_GAME_MOVES = 10_000


def timed(report: Report, label: str, call: Callable[[], object], repeats: int = 21) -> None:
    waits = []
    for _ in range(repeats):
        started = time.perf_counter()
        call()
        waits.append(time.perf_counter() - started)
    report.figure(label, median(waits) * 1000, "ms")


def one_game(report: Report, player: Player, size: str, moves: int) -> None:
    game = player.new_game(617)
    with player.socket(game) as socket:
        for move in chain(["1a", *["ab", "ba"] * (moves // 2)]):
            head = socket.ask(move)["head"]
        turns = iter(chain(["ab", "ba"] * 50, head))
        timed(report, f"Socket: move, {size}", lambda: socket.ask(next(turns))["head"])
    timed(report, f"REST: move, {size}", lambda: player.send(game, next(turns)).raise_for_status())
    timed(report, f"Socket: open, {size}", lambda: player.socket(game).connection.close())
    for name, path in [("state", f"games/{game}"), ("a page of events", f"games/{game}/events")]:
        timed(report, f"REST: {name}, {size}", get(player, path))
    timed(report, f"REST: hint, {size}", post(player, f"games/{game}/hint"))
    player.send(game, command("pause"))
    player.server.kill()
    player.server.start()
    player.http.get("records")
    timed(report, f"REST: state after a restart, {size}", get(player, f"games/{game}"), repeats=1)


def get(player: Player, path: str) -> Callable[[], object]:
    return lambda: player.http.get(path).raise_for_status()


def post(player: Player, path: str, **body: object) -> Callable[[], object]:
    return lambda: player.http.post(path, json=body).raise_for_status()


def manage(server: Server, *arguments: str) -> Callable[[], object]:
    return lambda: server.manage(*arguments).check_returncode()


def main() -> None:
    report = Report("Interfaces: medians, one client")
    with TemporaryDirectory() as data_dir, Server(data_dir) as server:
        player = Player(server)
        one_game(report, player, "new game", moves=0)
        one_game(report, player, f"{LONG_GAME_MOVES:,} moves in", LONG_GAME_MOVES)
        player.http.get("deals/1")
        timed(report, "Page: the board's HTML", get(player, f"{server.url}/"))
        timed(report, "REST: new guest", post(player, "guests"))
        timed(report, "REST: New Deal, verified", post(player, "games", difficulty="hard"))
        timed(report, "REST: records", get(player, "records"))
        for arguments in "deal 617", "solve 617", "solve 1-10000", "verify":
            timed(report, f"Command line: {arguments}", manage(server, *arguments.split()), 3)


if __name__ == "__main__":
    main()
