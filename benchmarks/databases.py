"""Large databases, filled once and kept in a folder for the next run."""

import json
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from tests.support.server import ROOT, Server
from tests.support.services import Postgres

DATABASES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}


class Filled(NamedTuple):
    """A server that is yet to start, and the credentials that the filling script printed."""

    server: Server
    credentials: dict[str, str]


class KeptPostgres(Postgres):
    """A cluster with one database, which outlives the run."""

    def __init__(self, home: Path) -> None:
        super().__init__()
        made = Path(self.folder, "data")
        if not home.exists():
            shutil.move(made, home)
        shutil.rmtree(made, ignore_errors=True)
        made.symlink_to(home)
        self.url = f"postgres://freecell@127.0.0.1:{self.port}/postgres"


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="reuse the databases there")
    parser.add_argument("--fill-only", action="store_true", help="fill them, and measure nothing")


def run_script(server: Server, script: str, *arguments: object) -> Any:
    command = [sys.executable, "-m", f"benchmarks.filling.{script}", *map(str, arguments)]
    return json.loads(subprocess.check_output(command, env=server.env, cwd=ROOT))


@contextmanager
def filled(script: str, size: int, database: str, keep: Path | None = None) -> Iterator[Filled]:
    with ExitStack() as stack:
        parent = keep.resolve() if keep else Path(stack.enter_context(TemporaryDirectory()))
        if not keep:
            parent.chmod(0o711)  # PostgreSQL may run as another user
        folder = parent / f"{script}-{size}-{database}"
        done = folder / "credentials.json"
        if not done.exists():
            shutil.rmtree(folder, ignore_errors=True)  # a filling that was cut short
            folder.mkdir(parents=True)
        url = ""
        if database == "postgresql":
            url = stack.enter_context(KeptPostgres(folder / "postgresql")).url
        server = Server(folder, DATABASE_URL=url)
        if not done.exists():
            done.write_text(json.dumps(run_script(server, script, size)))
        yield Filled(server, json.loads(done.read_text()))
