import asyncio
import gc
import ipaddress
import socket
import sys
import threading
from argparse import ArgumentParser
from typing import Any

import ifaddr
from daphne.endpoints import build_endpoint_description_strings
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from games.services import background, solving

# Frames are refused in words from 4 kB. Past this size the socket is closed unread.
# Daphne's limit on whole messages stays at 1 MiB, because it also applies to those we send.
LARGEST_FRAME = 64 * 1024
# Twisted's default of 50 turns players away when many reconnect at once.
BACKLOG = 2048


class Command(BaseCommand):
    help = "Set up the database if need be, and serve the game."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
        parser.add_argument("--no-worker", action="store_true", help="when `worker` runs elsewhere")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError(f"Port {port} is not between 0 and 65535.")
        call_command("setup")
        connection.close()
        everywhere = host in ("0.0.0.0", "::")
        names = _own_addresses() if everywhere else [f"[{host}]" if ":" in host else host]
        settings.ALLOWED_HOSTS += [*names, socket.gethostname(), f"{socket.gethostname()}.local"]

        if sys.platform != "win32":
            import uvloop

            asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
        # Importing the server makes its event loop, so this comes after the policy.
        from daphne.server import Server

        from freecell_site.asgi import application
        from freecell_site.slow_readers import DropsSlowReaders

        def announce() -> None:
            server.ws_factory.protocol = DropsSlowReaders
            solving.QUICK.process.start()
            for name in names:
                self.stdout.write(
                    f"FreeCell is at http://{name}:{server.listening_addresses[0][1]}/"
                )
            self.stdout.flush()

        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        server = Server(
            application,
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            websocket_max_frame_size=LARGEST_FRAME,
            ready_callable=announce,
        )
        # What is loaded by now lives for ever; collections need not walk it again and again.
        gc.freeze()
        stopping = threading.Event()
        if not options["no_worker"]:
            threading.Thread(target=background.work, args=[stopping], daemon=True).start()
        server.run()
        stopping.set()
        if server.abort_start:
            raise CommandError(f"Cannot listen on {host}:{port}. Choose another --host or --port.")


def _own_addresses() -> list[str]:
    addresses = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    return sorted(map(str, addresses), key=lambda text: not ipaddress.ip_address(text).is_loopback)
