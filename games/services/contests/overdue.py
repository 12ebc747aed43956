"""Ends the attempts that their players will not come back to."""

from contextlib import suppress

from django.db import IntegrityError
from django.db.models import Q
from django.utils import timezone

from games.domain.commands import Abandon
from games.domain.decide import decide
from games.domain.evolve import fold
from games.models import Contest
from games.rules.errors import Refusal
from games.services.contests.phases import GRACE
from games.services.contests.secrecy import open_attempts
from games.services.play import server_command_id
from games.store.append import Change, append
from games.store.read import read_records
from games.store.times import now_ms

ATTEMPTS_A_STEP = 50


def end_overdue_attempts() -> bool:
    """Only tidying: past its deadline an attempt takes no move anyway. False if there was none."""
    now = timezone.now()
    overdue = open_attempts().filter(
        Q(game__entry__contest__closes_at__lte=now - GRACE)
        | Q(game__entry__contest__closes_at__lte=now, game__entry__contest__kind=Contest.Kind.RACE)
        | Q(game__entry__stands=False)
    )
    game_ids = list(overdue.values_list("pk", flat=True)[:ATTEMPTS_A_STEP])
    for game_id in game_ids:
        state = fold(read_records(game_id))
        with suppress(Refusal, IntegrityError):  # its player or another worker got there first
            records = decide(state, Abandon(id=server_command_id(), after=state.head), now_ms())
            append([Change(game_id, records, fold(records, state))])
    return bool(game_ids)
