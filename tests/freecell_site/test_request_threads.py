import asyncio
import threading

import httpx
import pytest
from django.http import HttpResponse
from django.urls import path

from freecell_site.http import request_threads
from freecell_site.http.request_threads import MOST_IDLE_THREADS, KeptThreadsHandler

RUSH = MOST_IDLE_THREADS + 5
served_on = []
everyone_is_in = threading.Barrier(RUSH, timeout=10)


def note_thread(request, wait):
    served_on.append(threading.current_thread())
    if wait:
        everyone_is_in.wait()
    return HttpResponse()


urlpatterns = [path("<int:wait>", note_thread)]
pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db]


def threads_of(*rounds):
    """Each round's requests are sent at once."""

    async def visit():
        transport = httpx.ASGITransport(KeptThreadsHandler())
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            for paths in rounds:
                for response in await asyncio.gather(*map(client.get, paths)):
                    response.raise_for_status()
                await asyncio.sleep(0.01)  # lets the timers that are due run

    served_on.clear()
    asyncio.run(visit())
    return set(served_on)


def test_one_request_after_another_shares_a_thread():
    assert len(threads_of(["/0"], ["/0"], ["/0"])) == 1


def test_a_rush_that_goes_on_keeps_its_threads(monkeypatch):
    monkeypatch.setattr(request_threads, "SPARE_THREAD_SECONDS", 60)
    assert len(threads_of(["/1"] * RUSH, ["/1"] * RUSH)) == RUSH


def test_slow_requests_never_wait_for_each_other_and_spare_threads_are_let_go(monkeypatch):
    monkeypatch.setattr(request_threads, "SPARE_THREAD_SECONDS", 0)
    assert len(threads_of(["/1"] * RUSH, ["/1"] * RUSH)) == 2 * RUSH - MOST_IDLE_THREADS
