"""docker-compose.yml without Docker: each service's own command and settings, as a local process.

Only what containers would supply is replaced: host names, ports, and the paths of volumes.
"""

import os
import re
import shlex
import shutil
import ssl
import subprocess
import sys
from contextlib import ExitStack
from graphlib import TopologicalSorter

import httpx
import yaml

from tests.support.processes import free_port, stop, wait_until
from tests.support.programs import require
from tests.support.server import KERNEL_CACHE, MANAGE, ROOT
from tests.support.services import Postgres

HOST = "127.0.0.1"


def resolved_services(folder, **dot_env):
    """As Compose itself reads the file, given an operator's `.env`."""
    env_file = folder / ".env"
    env_file.write_text("".join(f"{name}={value}\n" for name, value in dot_env.items()))
    config = [require("docker-compose"), "--env-file", env_file, "config"]
    done = subprocess.run(config, cwd=ROOT, env={"PATH": os.defpath}, capture_output=True)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


class Stack:
    def __init__(self, folder):
        self.folder = folder
        self.https_port, self.http_port = free_port(), free_port()
        # Caddy signs for `localhost` itself, and asks no outside authority.
        self.url = f"https://localhost:{self.https_port}"
        self.services = resolved_services(folder, FREECELL_PUBLIC_URL=self.url)
        self.apps = [name for name in self.services if name.startswith("app")]
        self.ports = {name: free_port() for name in [*self.apps, "postgres", "redis"]}
        self.metrics_ports = {name: free_port() for name in self.apps}
        self.processes = {}
        self._cleanup = ExitStack()

    def __enter__(self):
        needs = {name: each.get("depends_on", {}) for name, each in self.services.items()}
        with self._cleanup:
            for name in TopologicalSorter(needs).static_order():
                for needed, terms in needs[name].items():
                    self._wait_for(needed, terms["condition"])
                self.start(name)
            wait_until(self._has_certificate, "the proxy's certificate")
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *exception):
        self._cleanup.close()

    def start(self, name):
        command, extras = self._command(name, self.services[name]["command"]), {}
        if name == "postgres":
            cluster = Postgres()
            self._cleanup.callback(shutil.rmtree, cluster.folder)
            command += ["-D", "data", "-p", str(self.ports[name]), "-h", HOST, "-k", ""]
            extras = cluster._as
            create = [command[0], "--single", "-D", "data", "postgres"]
            subprocess.run(create, input=b"CREATE DATABASE freecell", capture_output=True, **extras)
        if name == "redis":
            command += ["--bind", HOST, "--port", str(self.ports[name])]
        with (self.folder / f"{name}.log").open("a") as log:
            self.processes[name] = subprocess.Popen(
                command, env=self._env(name), stdout=log, stderr=log, **extras
            )
        self._cleanup.callback(stop, self.processes[name])

    def is_healthy(self, name):
        kind, *check = self.services[name]["healthcheck"]["test"]
        assert kind == "CMD"
        return self.run(name, check).returncode == 0

    def run(self, name, command):
        return subprocess.run(
            self._command(name, command), env=self._env(name), capture_output=True, text=True
        )

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def tls(self):
        context = ssl.create_default_context(cafile=self._root_certificate)
        # websockets' threaded client reads while it writes, and now and then loses its handshake
        # to the tickets that TLS 1.3 sends unasked.
        context.maximum_version = ssl.TLSVersion.TLSv1_2
        return context

    def client(self, address=HOST):
        transport = httpx.HTTPTransport(verify=self.tls(), local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, timeout=30)

    @property
    def _root_certificate(self):
        return self.folder / "caddy/pki/authorities/local/root.crt"

    def _has_certificate(self):
        assert self.processes["proxy"].poll() is None, self.log("proxy")
        try:
            with self.client() as http:
                return http.get("/healthz").is_success
        except (OSError, httpx.TransportError):
            return False

    def _wait_for(self, name, condition):
        process = self.processes[name]
        if condition == "service_completed_successfully":
            assert process.wait() == 0, self.log(name)
        elif condition == "service_healthy":
            wait_until(lambda: process.poll() is not None or self.is_healthy(name), name)
            assert process.poll() is None, self.log(name)

    def _command(self, name, command):
        program, *words = shlex.split(command) if isinstance(command, str) else command
        own = {
            "0.0.0.0:9000": f"{HOST}:{self.metrics_ports.get(name)}",
            "0.0.0.0": HOST,
            "/etc/caddy/Caddyfile": str(ROOT / "deploy/Caddyfile"),
            **dict.fromkeys(["8000", "5432", "6379"], str(self.ports.get(name))),
            "80": str(self.http_port),
        }
        pattern = "|".join(map(re.escape, own))
        words = [re.sub(pattern, lambda found: own[found[0]], word) for word in words]
        ours = {"freecell": MANAGE, "python": [sys.executable]}
        return [*(ours.get(program) or [require(program)]), *words]

    def _env(self, name):
        def local(found):
            return f"{HOST}:{self.ports[found[1]]}"

        pattern = rf"\b({'|'.join(self.ports)}):\d+\b"
        given = self.services[name].get("environment", {})
        env = {key: re.sub(pattern, local, value) for key, value in given.items()}
        if "FREECELL_TRUSTED_PROXIES" in env:
            env["FREECELL_TRUSTED_PROXIES"] = HOST
        return {
            "PATH": os.environ["PATH"],
            "FREECELL_DATA_DIR": str(self.folder / "data"),
            "NUMBA_CACHE_DIR": str(KERNEL_CACHE),
            "HOME": str(self.folder),
            "XDG_DATA_HOME": str(self.folder),
            "XDG_CONFIG_HOME": str(self.folder),
            "FREECELL_BIND": HOST,
            "FREECELL_HTTP": str(self.http_port),
            "FREECELL_HTTPS": str(self.https_port),
            **env,
        }
