import pytest

from tests.browser.offline.gateway import Gateway


@pytest.fixture
def visit(device):
    """Makes a device that has been to the board once, and has installed the service worker."""
    return lambda url: (
        device(url, service_workers="allow", faulty_network=True).open("/").offline_ready()
    )


@pytest.fixture
def gateway(server):
    with Gateway(server.port) as running:
        yield running
