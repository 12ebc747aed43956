"""Oversized bodies, with no proxy in front."""

import json
import socket
import subprocess
import sys

import httpx
import pytest

from tests.support.client import Player
from tests.support.processes import free_port, is_listening, stop, wait_until


@pytest.fixture(scope="module", params=["daphne", "granian"])
def port(request, server):
    if request.param == "daphne":
        yield server.port
        return
    port = free_port()
    granian = [sys.executable, "-m", "granian", "--interface", "asginl", "--port", str(port)]
    env = {**server.env, "DJANGO_SETTINGS_MODULE": "freecell_site.settings"}
    process = subprocess.Popen([*granian, "freecell_site.asgi:application"], env=env)
    try:
        wait_until(lambda: is_listening(port), "granian")
        yield port
    finally:
        stop(process)


@pytest.mark.parametrize(
    ("path", "largest"),
    [
        ("/api/v1/games", 4096),
        ("/account/sign-in", 65536),
        ("/nowhere", 65536),
        ("/api/v1/imports", 2_000_000),
        ("/admin/", 2_000_000),
    ],
)
@pytest.mark.parametrize("chunked", [False, True])
def test_a_large_body_is_refused_before_it_has_arrived(port, path, largest, chunked):
    rest = b"Content-Length: %d\r\n\r\n" % (largest + 1)
    if chunked:
        rest = b"Transfer-Encoding: chunked\r\n\r\nfffffff\r\n" + b" " * (largest + 1)
    with socket.create_connection(("127.0.0.1", port), timeout=30) as connection:
        connection.sendall(b"POST %s?a HTTP/1.1\r\nHost: localhost\r\n%s" % (path.encode(), rest))
        answer = b""
        while b"}" not in answer:
            answer += connection.recv(4096) or pytest.fail(f"closed after {answer}")
    assert answer.startswith(b"HTTP/1.1 413 ")
    assert json.loads(answer[answer.index(b"{") : answer.index(b"}") + 1]) == {
        "reason": "too_large",
        "message": f"This may be at most {largest:,} bytes.",
    }


def test_a_body_of_the_largest_size_is_read(server, port):
    headers = {
        "Authorization": f"Bearer {Player(server).token}",
        "Content-Type": "application/json",
    }
    body = b'{"deal": 1}'.rjust(2_000_000)
    url = f"http://127.0.0.1:{port}/api/v1/imports"
    assert httpx.post(url, content=body, headers=headers, timeout=30).status_code == 201


def test_a_client_that_sends_everything_first_still_hears_why(server):
    response = httpx.post(f"{server.url}/api/v1/games", content=b" " * 20_000_000)
    assert response.json()["reason"] == "too_large"


def test_a_content_type_that_cannot_be_read_is_named(server):
    headers = {"Content-Type": "application/json; charset*=x''%ff"}
    response = httpx.post(f"{server.url}/api/v1/guests", headers=headers)
    assert (response.status_code, "Content-Type" in response.json()["message"]) == (400, True)
