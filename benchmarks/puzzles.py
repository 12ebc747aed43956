"""One account plays shipped puzzles at random, on a server with 100,000 settled skills."""

import random
import time
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

from benchmarks.databases import DATABASES, add_options, filled
from benchmarks.report import Report, p99
from games.rules.moves import legal_steps
from tests.support.boards import board_of
from tests.support.client import Player, command

JUDGED = "a move is judged"


class Stopwatch:
    def __init__(self) -> None:
        self.waits_ms: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def timing(self, what: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.waits_ms[what].append((time.perf_counter() - started) * 1000)


def play_one(player: Player, watch: Stopwatch, seeded: random.Random) -> str:
    """Sends every other move by REST, and the rest on the socket."""
    with watch.timing("the next puzzle"):
        state = player.http.post("puzzles/next").raise_for_status().json()
    with player.socket(state["id"]) as socket:
        while not state["puzzle"]["result"]:
            step = seeded.choice(list(legal_steps(board_of(state))))
            move, by_rest = command("move", state["head"], move=step.text), seeded.random() < 0.5
            with watch.timing(f"{JUDGED}, {'REST' if by_rest else 'socket'}"):
                state = player.send(state["id"], move).json() if by_rest else socket.ask(move)
            if by_rest:
                socket.receive()
    with watch.timing("why it lost, and the answer"):
        player.http.get(f"games/{state['id']}/debrief?answer=true").raise_for_status()
    return str(state["puzzle"]["result"])


def measure(report: Report, name: str, player: Player, last: Player, puzzles: int) -> None:
    watch, seeded = Stopwatch(), random.Random(1)
    player.http.get("deals/1", timeout=120)  # waits until the solver has loaded
    print(f"  {name}:", dict(Counter(play_one(player, watch, seeded) for _ in range(puzzles))))
    for path in ["skill", "history", "themes", "leaderboard"] * 100:
        with watch.timing(f"GET puzzles/{path}"):
            (last if path == "leaderboard" else player).http.get(
                f"puzzles/{path}"
            ).raise_for_status()
    for what, waits in watch.waits_ms.items():
        report.figure(f"{name}: {what}, median", median(waits), "ms")
        report.at_most(f"{name}: {what}, p99", p99(waits), 50 if JUDGED in what else 100, "ms")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=400)
    parser.add_argument("--database", choices=DATABASES, help="only this one")
    add_options(parser)
    options, report = parser.parse_args(), Report("Puzzles")
    for database in [options.database] if options.database else DATABASES:
        with filled("solvers", 100_000, database, options.keep) as (server, known), server:
            token = server.manage("token", "solver", "--create").stdout.split()[-1]
            players = Player(server, token), Player(server, known["token"])
            measure(report, DATABASES[database], *players, options.puzzles)
    report.finish()


if __name__ == "__main__":
    main()
