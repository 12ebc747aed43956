"""Commands, from the start of the process to its end."""

import re
import secrets
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import partial
from tempfile import TemporaryDirectory

import psutil

from benchmarks.databases import Filled
from benchmarks.interfaces.timing import Feature, Site
from tests.support.server import Server
from tests.support.services import Postgres

QUICK = "--help", "setup", "deal 617", "solve 617", "solve 1-10000", "rate 617"
LONG = "verify", "rebuild", "clear_guests --days 1 --dry-run", "backup saved", "restore saved"
SECONDS_BETWEEN_SAMPLES = 0.2


def run(server: Server, command: str) -> None:
    done = server.manage(*command.split())
    assert done.returncode == 0, done.stderr


def measure(server: Server, command: str, folder: str) -> tuple[float, float]:
    """Its seconds, and the most MB that it and its child processes held together."""
    started, peak, status = time.perf_counter(), 0, None
    arguments = [*server.script, *command.split()]
    with psutil.Popen(arguments, env=server.env, cwd=folder, stdout=subprocess.DEVNULL) as process:
        while status is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            with suppress(psutil.TimeoutExpired):
                status = process.wait(SECONDS_BETWEEN_SAMPLES)
    assert status == 0, f"{command} failed"
    return time.perf_counter() - started, peak / 1e6


def long_commands(database: Filled, match: re.Pattern[str]) -> Iterator[tuple[str, float, float]]:
    """Those that go through everything. A backup is restored into a database of the same kind."""
    server = database.server
    run(server, "setup")  # a kept database may be from an earlier release
    with TemporaryDirectory() as folder, ExitStack() as stack:
        for command in LONG:
            name, target = command.split()[0], server
            if not (match.search(name) or (name == "backup" and match.search("restore"))):
                continue
            if name == "restore":
                url = server.env["DATABASE_URL"] and stack.enter_context(Postgres()).new_database()
                target = Server(f"{folder}/restored", DATABASE_URL=url)
            yield name, *measure(target, command, folder)


def commands(site: Site) -> Iterator[Feature]:
    for command in QUICK:
        yield Feature(f"Command line: {command}", partial(run, site.server, command))
    yield Feature(
        "Command line: token",
        lambda: run(site.server, f"token n{secrets.token_hex(6)} --create"),
    )
