"""Throw-away PostgreSQL and Redis servers on the loopback."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg
import redis

from tests.support.processes import free_port, is_listening, wait_until
from tests.support.programs import require


class Postgres:
    def __init__(self, *initdb_options):
        self.bin = Path(require("initdb")).resolve().parent
        self.port = free_port()
        self.folder = tempfile.mkdtemp(prefix="freecell-postgres-")
        self._names = itertools.count()
        # PostgreSQL refuses to run as root.
        self._as = {"user": "nobody" if os.geteuid() == 0 else None, "cwd": self.folder}
        if self._as["user"]:
            shutil.chown(self.folder, "nobody")
        initdb = [self.bin / "initdb", "-D", "data", "-U", "freecell", "-A", "trust", "--no-sync"]
        initdb += ["-E", "UTF8", *initdb_options]
        subprocess.run(initdb, check=True, capture_output=True, **self._as)

    def start(self):
        self.process = subprocess.Popen(
            [
                self.bin / "postgres",
                "-D",
                "data",
                "-p",
                str(self.port),
                "-h",
                "127.0.0.1",
                "-k",
                "",
            ],
            stderr=subprocess.DEVNULL,
            **self._as,
        )
        ready = [self.bin / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        wait_until(lambda: subprocess.run(ready).returncode == 0, "PostgreSQL")
        return self

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait()

    def crash(self):
        """Stops with no checkpoint, so the next start recovers from the write-ahead log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def new_database(self):
        """The URL of an empty database."""
        name = f"freecell{next(self._names)}"
        server = f"postgres://freecell@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)


class Redis:
    def __init__(self):
        self.program = require("redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        self.process = subprocess.Popen(
            [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""],
            stdout=subprocess.DEVNULL,
        )
        wait_until(lambda: is_listening(self.port), "Redis")
        return self

    def subscribers(self):
        with redis.Redis(port=self.port) as client:
            return client.pubsub_numsub("freecell__group__games")[0][1]

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
