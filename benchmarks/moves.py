"""Durable moves a second on one process, beside boardgame.io and a consumer that only echoes.

Each authenticated socket plays its own deal from the first move to the win. The servers take
turns, round by round, after one round to warm up. The first run installs boardgame.io with npm.
"""

import time
from argparse import ArgumentParser
from contextlib import ExitStack
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import load
from benchmarks.contenders import Contender, boardgame_io, echo, freecell
from benchmarks.report import Report, p99
from tests.support.services import Postgres, Redis

SQLITE, POSTGRESQL = "Daphne, SQLite", "Daphne, PostgreSQL and Redis"
GRANIAN, UVICORN, ECHO = "granian, SQLite", "uvicorn, SQLite", "stock echo"
FILES, TABLE, MEMORY = (f"boardgame.io, {store}" for store in ("files", "PostgreSQL", "memory"))
TARGETS = [
    (SQLITE, FILES, 5),
    (SQLITE, MEMORY, 1.2),
    (POSTGRESQL, TABLE, 10),
    (GRANIAN, MEMORY, 2),
    (SQLITE, ECHO, 1),
    (POSTGRESQL, ECHO, 1),
]
SETTLING_SECONDS = 1


def start_all(stack: ExitStack) -> dict[str, Contender]:
    postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
    servers = {
        FILES: boardgame_io(stack.enter_context(TemporaryDirectory())),
        SQLITE: freecell(),
        ECHO: echo(),
        POSTGRESQL: freecell(DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url),
        TABLE: boardgame_io(postgres.new_database()),
        GRANIAN: freecell(asgi_server="granian"),
        MEMORY: boardgame_io(),
        UVICORN: freecell(asgi_server="uvicorn"),
    }
    return {name: stack.enter_context(server) for name, server in servers.items()}


def play_round(contender: Contender, sockets: int) -> load.Run:
    run = load.run([contender.script_for_deal(number) for number in range(1, sockets + 1)])
    assert all(contender.last_answer_holds in last for last in run.last_answers)
    time.sleep(SETTLING_SECONDS)  # what it still has to write is no burden on the next
    return run


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--sockets", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    report = Report(f"Moves: {options.sockets} sockets, median of {options.rounds} rounds")
    with ExitStack() as stack:
        contenders = start_all(stack)
        _, *rounds = (
            {name: play_round(each, options.sockets) for name, each in contenders.items()}
            for _ in range(1 + options.rounds)
        )
    for name in contenders:
        runs = [each[name] for each in rounds]
        rates = [run.answers_a_second for run in runs]
        note = (
            f"{min(rates):,.0f} to {max(rates):,.0f};"
            f" p99 {median(p99(run.waits_ms) for run in runs):,.0f} ms;"
            f" answers of {len(runs[0].last_answers[0])} B at the win;"
            f" generator {max(run.generator_busy for run in runs):.0%} busy"
        )
        report.figure(name, median(rates), "/s", note)
    for ours, theirs, target in TARGETS:
        ratios = [each[ours].answers_a_second / each[theirs].answers_a_second for each in rounds]
        report.at_least(f"{ours} / {theirs}", median(ratios), target, "x")
    report.finish()


if __name__ == "__main__":
    main()
