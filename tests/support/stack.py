"""A whole installation, as docker-compose.yml lays it out, with the means to break each part."""

import sqlite3
import subprocess
from collections import defaultdict
from contextlib import ExitStack, closing, contextmanager

import psutil
import psycopg

from tests.support.server import MANAGE, Server
from tests.support.services import Postgres, Redis

# With log segments no longer than this, a limit of this size stops only the tables from growing.
POSTGRES_FILE_MB = 1
# Room for the servers' own logs, but far short of where SQLite writes.
SQLITE_FILE_BYTES = 2**16


def solvers(owner):
    children = psutil.Process(owner.process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


class Worker:
    """`freecell worker`, on a server's data."""

    def __init__(self, server):
        self._env = server.env
        self._log_path = server.data_dir / "worker.log"

    def start(self):
        with self._log_path.open("a") as log:
            self.process = subprocess.Popen([*MANAGE, "worker"], env=self._env, stderr=log)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def log(self):
        return self._log_path.read_text()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()


class Stack:
    """Two servers, a worker, Redis and a database."""

    def __init__(self, data_dir, database):
        self._data_dir, self._database = data_dir, database
        self.postgres = None

    def __enter__(self):
        with ExitStack() as parts:
            self.redis = parts.enter_context(Redis())
            env = {"REDIS_URL": self.redis.url}
            if self._database == "postgresql":
                self.postgres = parts.enter_context(Postgres(f"--wal-segsize={POSTGRES_FILE_MB}"))
                env["DATABASE_URL"] = self.postgres.new_database()
            self.servers = [
                parts.enter_context(Server(self._data_dir, options=["--no-worker"], **env))
                for _ in range(2)
            ]
            self.worker = parts.enter_context(Worker(self.servers[0]))
            self._parts = parts.pop_all()
        return self

    def __exit__(self, *exception):
        self._parts.close()

    def log(self):
        return "".join(each.log() for each in [*self.servers, self.worker])

    def stored_commands(self):
        """Each game's command ids in order, read past the servers and their caches."""
        if self.postgres:
            connection = psycopg.connect(self.servers[0].env["DATABASE_URL"])
        else:
            connection = sqlite3.connect(self._data_dir / "freecell.db", timeout=20)
        query = "SELECT game_id, command_id FROM games_event WHERE command_id IS NOT NULL"
        commands = defaultdict(list)
        with closing(connection):
            for game_id, command_id in connection.execute(f"{query} ORDER BY seq").fetchall():
                commands[game_id].append(command_id)
        return commands

    @contextmanager
    def full_disk(self):
        """A limit on file size for whatever writes the database. Unlike a mount, anyone may."""
        self._limit_files(POSTGRES_FILE_MB * 2**20 if self.postgres else SQLITE_FILE_BYTES)
        try:
            yield
        finally:
            self._limit_files("unlimited")

    def _limit_files(self, size):
        for owner in [self.postgres] if self.postgres else [*self.servers, self.worker]:
            process = psutil.Process(owner.process.pid)
            user = process.uids().real
            _limit_file_size(process, size, user)
            # Listed only now, since any that start later inherit the limit.
            for child in process.children():
                _limit_file_size(child, size, user)


def _limit_file_size(process, size, user):
    command = ["prlimit", f"--pid={process.pid}", f"--fsize={size}:"]
    run = subprocess.run(command, user=user, capture_output=True, text=True)
    assert run.returncode == 0 or not process.is_running(), run.stderr
