"""The request that asks whether the server is back, before a socket is opened again."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def remote(device, proxy):
    return device(proxy.url, faulty_network=True)


def test_the_first_connection_waits_for_no_probe(tab):
    probes = []
    tab.page.route("**/manifest.webmanifest", lambda route: probes.append(route))
    tab.open("/deal/1")
    assert probes == []


def test_no_socket_is_tried_behind_a_failing_gateway_but_a_hidden_probe_is_no_outage(remote, proxy):
    statuses, sockets = [502, 503, 403], []
    remote.open("/deal/1")
    remote.page.on("websocket", lambda _: sockets.append(len(statuses)))
    remote.page.route("**/manifest.*", lambda route: route.fulfill(status=statuses.pop(0)))
    proxy.cut()
    proxy.mend()
    remote.eventually(lambda: sockets, [0])
    remote.connected()


def test_a_game_left_during_a_probe_stays_closed(remote, proxy):
    probes, sockets = [], []
    remote.open("/deal/1").page.route("**/manifest.webmanifest", lambda route: probes.append(route))
    proxy.cut()
    proxy.mend()
    remote.eventually(lambda: len(probes), 1)
    remote.page.route("**/manifest.webmanifest", lambda route: route.continue_())
    remote.choose_deal("2")
    expect(remote.page.locator("#deal-name")).to_have_text("Deal #2")
    remote.connected().page.on("websocket", lambda socket: sockets.append(socket))
    probes[0].fulfill(status=200)
    remote.page.wait_for_timeout(300)
    assert sockets == []
