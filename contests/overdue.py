"""The worker's step that ends the attempts which their players will not come back to."""

import time

from django.db.models import Exists, OuterRef, Q

from contests.ending import end_attempt
from contests.models import Contest
from contests.phases import open_attempts, past_deadline
from games.play.worker_loop import run_for_worker

ATTEMPTS_A_STEP = 50


def end_overdue_attempts() -> bool:
    """Ends some attempts that are out of time or no longer stand. False if there was none."""
    is_late = Exists(Contest.objects.filter(past_deadline(), pk=OuterRef("game__entry__contest")))
    overdue = open_attempts().filter(is_late | Q(game__entry__stands=False))
    some = list(overdue.values_list("pk", "game__entry__stands")[:ATTEMPTS_A_STEP])
    for game_id, stands in some:
        started = time.monotonic()
        run_for_worker(end_attempt(game_id, stands=stands))
        # Resting as long as it worked leaves the database to moves when many end at once.
        time.sleep(time.monotonic() - started)
    return bool(some)
