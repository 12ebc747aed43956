"""Ends the attempts that their players will not come back to."""

from contextlib import suppress

from django.db import IntegrityError
from django.db.models import Q
from django.utils import timezone

from contests.models import Contest
from contests.phases import GRACE, open_attempts
from games.domain.commands import Abandon, Expire
from games.domain.decide import decide
from games.domain.evolve import fold
from games.jobs.side_process import FEW_EVENTS, aside
from games.play.from_threads import server_command_id
from games.rules.errors import Refusal
from games.store.append import Change, append
from games.store.pieces import piece, with_rests
from games.store.read import latest_versions, read_records
from games.store.times import now_ms

ATTEMPTS_A_STEP = 50


def end_overdue_attempts() -> bool:
    """False if there was none."""
    now = timezone.now()
    without_grace = Q(game__entry__contest__kind=Contest.Kind.RACE)
    without_grace |= Q(game__entry__contest__closed_early=True)
    overdue = open_attempts().filter(
        Q(game__entry__contest__closes_at__lte=now - GRACE)
        | Q(without_grace, game__entry__contest__closes_at__lte=now)
        | Q(game__entry__stands=False)
    )
    standing = dict(overdue.values_list("pk", "game__entry__stands")[:ATTEMPTS_A_STEP])
    with_rests(
        aside(_end, game_id, standing[game_id], is_large=version > FEW_EVENTS)
        for game_id, version in latest_versions(standing).items()
    )
    return bool(standing)


def _end(game_id: str, stands: bool) -> float:
    """Gives the seconds for which it held the database."""
    state, command_id = fold(read_records(game_id)), server_command_id()
    command = Expire(id=command_id) if stands else Abandon(id=command_id, after=state.head)
    with suppress(Refusal, IntegrityError):  # its player or another worker got there first
        records = decide(state, command, now_ms())
        return piece(append, [Change(game_id, records, fold(records, state))])
    return 0
