import threading
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand

from games.jobs.worker import work
from games.store import deadline


class Command(BaseCommand):
    help = "Do background work until stopped. `serve` does this too, unless given --no-worker."

    def handle(self, *args: Any, **options: Any) -> None:
        deadline.enforce()
        with suppress(KeyboardInterrupt):
            work(threading.Event())
