"""The `serve` command, which tunes the process and runs the site under Daphne."""

import asyncio
import ctypes
import ipaddress
import logging
import platform
import socket
import sys
import threading
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import ifaddr
from daphne.endpoints import build_endpoint_description_strings
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from freecell_site.operations.metrics import serve_metrics
from freecell_site.operations.readiness import stopping
from games.jobs import side_process, solver_lanes, worker
from games.play.worker_loop import use_servers_loop

logger = logging.getLogger("freecell.serve")

# Frames are refused in words from 4 kB. Past this size the socket is closed unread.
# Daphne's limit on whole messages stays at 1 MiB, because it also applies to those we send.
LARGEST_FRAME = 64 * 1024
# Twisted's default of 50 turns players away when many reconnect at once.
BACKLOG = 2048
# These are tried in turn: Linux's usual ceiling, then that of macOS, which claims to have none.
OPEN_FILES = (1_048_576, 10_240)
M_ARENA_MAX = -8  # from glibc's malloc.h


class Command(BaseCommand):
    help = "Set up the database if need be, and serve the game."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
        parser.add_argument("--no-worker", action="store_true", help="when `worker` runs elsewhere")
        parser.add_argument("--no-setup", action="store_true", help="when `setup` has been run")
        parser.add_argument(
            "--metrics", metavar="[HOST:]PORT", help="for Prometheus; on 127.0.0.1 by default"
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError(f"Port {port} is not between 0 and 65535.")
        if settings.SECURE_SSL_REDIRECT and not settings.TRUSTED_PROXIES:
            raise CommandError(
                "An https address needs a proxy in front. Name it in FREECELL_TRUSTED_PROXIES."
            )
        _allow_many_sockets()
        _share_one_heap()
        if not options["no_setup"]:
            call_command("setup")
            connection.close()
        if options["metrics"]:
            _serve_metrics(options["metrics"])
        everywhere = host in ("0.0.0.0", "::")
        names = _own_addresses() if everywhere else [f"[{host}]" if ":" in host else host]
        settings.ALLOWED_HOSTS += [*names, socket.gethostname(), f"{socket.gethostname()}.local"]

        if sys.platform != "win32":
            import uvloop

            asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
        # Importing the server makes its event loop, so this comes after the policy.
        from daphne.server import twisted_loop

        from freecell_site.asgi import application
        from freecell_site.server.game_server import GameServer

        def announce() -> None:
            solver_lanes.QUICK.process.start()
            if settings.RATE_LIMITS_ON:  # under a load test it starts when it is first needed
                side_process.start()
            for name in names:
                line = f"FreeCell is at http://{name}:{server.listening_addresses[0][1]}/"
                (logger.info if settings.LOG_FORMAT == "json" else self.stdout.write)(line)
            self.stdout.flush()

        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        server = GameServer(
            application,
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            websocket_max_frame_size=LARGEST_FRAME,
            ready_callable=announce,
        )
        if not options["no_worker"]:
            use_servers_loop(twisted_loop)
            threading.Thread(target=worker.work, args=[stopping], daemon=True).start()
        server.run()
        if server.abort_start:
            raise CommandError(f"Cannot listen on {host}:{port}. Choose another --host or --port.")


def _allow_many_sockets() -> None:
    """Raises the limit on open files, which is usually 1,024, because each socket is one."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILES:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
            return


def _share_one_heap() -> None:
    """Saves memory. glibc gives each thread a heap, and each keeps the most that it ever held."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def _serve_metrics(address: str) -> None:
    host, _, port = address.rpartition(":")
    if not (port.isdecimal() and int(port) <= 65535):
        raise CommandError(f"--metrics takes PORT or HOST:PORT, not {address}.")
    try:
        serve_metrics(host.strip("[]") or "127.0.0.1", int(port))
    except OSError as error:
        raise CommandError(f"Cannot serve metrics on {address}: {error.strerror}.") from error


def _own_addresses() -> list[str]:
    addresses = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    return sorted(map(str, addresses), key=lambda text: not ipaddress.ip_address(text).is_loopback)
