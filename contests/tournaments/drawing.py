"""Draws a tournament's deals. The worker keeps ahead of its fastest entrant, who seldom waits."""

import asyncio
from functools import partial

from django.db import transaction

from accounts.fair_use.callers import in_background
from contests.kinds import TOURNAMENT
from contests.models import Contest, Tournament
from contests.seals import store_contest
from contests.tournaments.finding import round_id
from curation.fresh_deals import candidate_job
from games.domain.difficulties import DIFFICULTIES
from games.jobs.solver_lanes import BACKGROUND, QUICK
from games.store.threads import slow_writing, write_between_moves

DEALS_AHEAD = 2

_drawing: dict[str, asyncio.Task[None]] = {}


async def draw_now(tournament: Tournament, position: int) -> None:
    """Draws a deal that an entrant is waiting for. All who wait share one search."""

    async def draw() -> None:
        difficulty = DIFFICULTIES[tournament.difficulty]
        while not (number := await QUICK.run(tournament.pk, *candidate_job(difficulty))):
            pass
        await slow_writing.run(_store_round, tournament.pk, position, number)

    if (key := round_id(tournament.pk, position)) not in _drawing:
        _drawing[key] = in_background(draw())
        _drawing[key].add_done_callback(lambda _: _drawing.pop(key))
    await asyncio.shield(_drawing[key])


def draw_ahead() -> bool:
    """The worker's step: tries one deal for the waiting tournament that starts first."""
    waiting = Tournament.objects.filter(wanted__gt=0)
    if not (tournament := waiting.order_by("opens_at").first()):
        return False
    position, difficulty = tournament.rounds.count() + 1, DIFFICULTIES[tournament.difficulty]
    if position > (tournament.wanted or 0) or tournament.status == "closed":
        unchanged = waiting.filter(pk=tournament.pk, wanted=tournament.wanted)
        write_between_moves(partial(unchanged.update, wanted=None))
    elif number := BACKGROUND.submit(*candidate_job(difficulty)).result():
        write_between_moves(partial(_store_round, tournament.pk, position, number))
    return True


@transaction.atomic
def _store_round(tournament_id: str, position: int, number: int) -> None:
    """Saves and seals a deal, unless another process has drawn it first."""
    for tournament in Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id):
        if not tournament.rounds.filter(position=position).exists():
            store_contest(
                Contest(
                    id=round_id(tournament_id, position),
                    kind=TOURNAMENT.key,
                    tournament=tournament,
                    position=position,
                    difficulty=tournament.difficulty,
                    deal=number,
                    opens_at=tournament.opens_at,
                    closes_at=tournament.closes_at,
                    closed_early=tournament.closed_early,
                )
            )
