"""Takes the client's address and scheme from a proxy's headers, if the proxy is trusted.

It rewrites the ASGI scope, so pages, sockets and allauth all see the same client.
"""

import logging
from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Network, ip_address
from typing import Any

logger = logging.getLogger(__name__)

SCHEMES = {
    "http": {"http": "http", "https": "https"},
    "websocket": {"http": "ws", "https": "wss"},
}


class BehindProxies:
    def __init__(self, app: Any, trusted: Sequence[IPv4Network | IPv6Network]) -> None:
        self._app, self._trusted = app, trusted
        self._has_warned = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope.get("client") and (hops := _header(scope, b"x-forwarded-for")):
            self._believe(scope, hops)
        await self._app(scope, receive, send)

    def _believe(self, scope: Any, hops: list[str]) -> None:
        client = scope["client"][0]
        if not is_among(client, self._trusted):
            if not self._has_warned:
                advice = "If that is your proxy, add it to FREECELL_TRUSTED_PROXIES."
                logger.warning("Ignoring X-Forwarded-For from %s. %s", client, advice)
                self._has_warned = True
            return
        # Each proxy appends its own peer. Entries before an untrusted one may be forged.
        while hops and is_among(client, self._trusted):
            try:
                client = str(ip_address(hops.pop()))
            except ValueError:
                break
        scope["client"] = (client, 0)
        for scheme in _header(scope, b"x-forwarded-proto")[-1:]:
            scope["scheme"] = SCHEMES[scope["type"]].get(scheme, scope.get("scheme"))


def is_among(ip: str, networks: Sequence[IPv4Network | IPv6Network]) -> bool:
    try:
        address = ip_address(ip)
    except ValueError:
        return False
    address = getattr(address, "ipv4_mapped", None) or address
    return any(address in network for network in networks)


def _header(scope: Any, wanted: bytes) -> list[str]:
    return [
        item.strip()
        for name, value in scope["headers"]
        if name == wanted
        for item in value.decode("latin-1").split(",")
    ]
