"""Management commands, from the start of the process to its end."""

import subprocess
import time
from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryDirectory

import psutil

from benchmarks.interfaces.timing import Feature, Site
from tests.support.server import Server

QUICK = "setup", "deal 617", "solve 617", "solve 1-10000", "rate 617", "token regular"
WALKS = "verify", "rebuild", "clear_guests --days 1 --dry-run", "backup saved", "restore saved"


def run(server: Server, command: str, folder: str | None = None) -> tuple[float, float]:
    """Its seconds, and its largest resident size in MB."""
    started, peak = time.perf_counter(), 0
    arguments = [*server.script, *command.split()]
    with psutil.Popen(arguments, env=server.env, cwd=folder, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
    assert process.returncode == 0, f"{command} failed"
    return time.perf_counter() - started, peak / 1e6


def walks(server: Server) -> Iterator[tuple[str, float, float]]:
    """The commands that go through everything. The backup is restored into a new SQLite file."""
    with TemporaryDirectory() as folder:
        for command in WALKS:
            target = Server(f"{folder}/restored") if command.startswith("restore") else server
            yield command.split()[0], *run(target, command, folder)


def commands(site: Site) -> Iterator[Feature]:
    for command in QUICK:
        yield Feature(f"Command line: {command}", partial(run, site.server, command))
