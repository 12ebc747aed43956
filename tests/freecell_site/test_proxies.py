import asyncio
from ipaddress import ip_network

import pytest

from freecell_site.http.proxies import BehindProxies

PROXY, STRANGER, CLAIM = "10.0.0.1", "192.0.2.1", "192.0.2.99"


def seen(peer, forwarded_for, trusted=("10.0.0.0/8",), kind="http"):
    headers = [(b"x-forwarded-for", each.encode()) for each in forwarded_for]
    scope = {"type": kind, "client": (peer, 1), "scheme": "plain", "headers": headers}
    headers.append((b"x-forwarded-proto", b"https"))

    async def app(scope, receive, send):
        pass

    asyncio.run(BehindProxies(app, list(map(ip_network, trusted)))(scope, None, None))
    return scope["client"][0], scope["scheme"]


@pytest.mark.parametrize(
    "forwarded_for",
    [
        [STRANGER],
        [f"{CLAIM}, {STRANGER}"],
        [CLAIM, STRANGER],
        [f"{CLAIM}, 10.0.0.3, {STRANGER}, 10.0.0.2"],
    ],
)
def test_the_client_is_the_first_stranger_before_the_proxies(forwarded_for):
    assert seen(PROXY, forwarded_for) == (STRANGER, "https")
    assert seen(f"::ffff:{PROXY}", forwarded_for, kind="websocket") == (STRANGER, "wss")


def test_nobody_else_is_believed(caplog):
    assert seen(STRANGER, [CLAIM]) == (STRANGER, "plain")
    assert seen("127.0.0.1", [CLAIM], trusted=()) == ("127.0.0.1", "plain")
    assert "FREECELL_TRUSTED_PROXIES" in caplog.text


def test_what_is_not_an_address_is_not_believed():
    assert seen(PROXY, [f"{CLAIM}, unknown"])[0] == PROXY
