"""The worker's step that studies one finished game."""

import time
from functools import partial
from typing import Any

from django.db.models import QuerySet
from more_itertools import chunked
from msgspec import Struct

from accounts.fair_use.counting import FixedWindows
from contests.ladder import stock
from curation.models import RatedDeal
from games import hooks
from games.domain.events import Dealt
from games.domain.evolve import fold
from games.help import reviews
from games.help.permission import may_have_verdicts
from games.jobs import claims
from games.jobs.side_process import FEW_EVENTS, aside
from games.jobs.solver_lanes import BACKGROUND
from games.models import GameSummary
from games.rules.board import CELLS, Board
from games.rules.moves import play
from games.solver.process import SolverProcess
from games.store.read import latest_versions, read_records
from games.store.threads import write_between_moves
from training.insights import examining
from training.insights.batches import LOSSES_A_BATCH, unbatched
from training.insights.latest import latest_games
from training.models import Study
from training.puzzles.own import cut_own_puzzle

Ending = Study.Ending

# A game that needs no search is studied at once, and a run of such writes would delay moves.
REST_SECONDS = 0.02

# While reviews or the ladder's stock need the solver, one game is studied in each window.
_turns_wanted = FixedWindows(seconds=10)


class _Played(Struct):
    dealt: Dealt
    moves: list[str]
    hinted: bool


def waiting() -> QuerySet[Study]:
    return Study.objects.filter(ending=Ending.WAITING).order_by("place")


def study_one() -> bool:
    """The worker's step. False if no game waits, or if more urgent work does."""
    if not waiting().exists():
        return False
    if (reviews.unfinished().exists() or stock.is_short()) and _turns_wanted.add("studies") > 1:
        return False
    time.sleep(REST_SECONDS)
    return claims.do_one(waiting(), partial(study, BACKGROUND))


def study(solver: SolverProcess, asked: Study) -> None:
    for game in GameSummary.objects.filter(pk=asked.pk):
        if may_have_verdicts(game, game.owner_id):
            findings = _findings(solver, game)
        else:
            findings = {"ending": Ending.PUT_OFF}
        write_between_moves(partial(waiting().filter(pk=game.pk).update, **findings))
        # Batches are made last, so that each holds losses from about the same time.
        games = latest_games(game.owner_id)
        if not any(each.is_waiting for each in games):
            _batch_losses(game.owner_id, [each.id for each in unbatched(games)])


def _findings(solver: SolverProcess, game: GameSummary) -> dict[str, Any]:
    is_long = (latest_versions([game.pk]).get(game.pk) or 0) > FEW_EVENTS
    played = aside(_read, game.pk, is_large=is_long)
    layout, moves = played.dealt.layout, played.moves
    findings = {"hinted": played.hinted, "rating": _rating(solver, game.deal, layout)}
    if game.outcome == "won":
        known = hooks.rated_deals().par_line(played.dealt)
        par = len(known or solver.submit(examining.par_line, layout).result())
        return findings | {"ending": Ending.WON, "over_par": len(moves) - par if par else None}
    loss = solver.submit(examining.how_lost, layout, moves).result()
    theme = ""
    if loss.fatal_move:
        before = aside(play, layout, moves[: loss.fatal_move - 1], is_large=is_long)
        theme = cut_own_puzzle(solver, game.pk, before)
    return findings | {"ending": loss.ending, "fatal_move": loss.fatal_move, "theme": theme}


def _read(game_id: str) -> _Played:
    state = fold(read_records(game_id))
    return _Played(state.dealt, [step.text for step in state.steps], bool(state.hints))


def _rating(solver: SolverProcess, number: int | None, layout: Board) -> float | None:
    if not number or len(layout.cells) != len(CELLS):
        return None
    for rated in RatedDeal.objects.filter(pk=number).exclude(rating=None):
        return rated.rating
    return solver.submit(examining.rating, number).result()


def _batch_losses(player_id: int, losses: list[str]) -> None:
    games = GameSummary.objects.in_bulk(losses)
    free = [pk for pk in losses if pk in games and may_have_verdicts(games[pk], player_id)]
    for batch in chunked(free, LOSSES_A_BATCH):
        if len(batch) == LOSSES_A_BATCH:
            write_between_moves(partial(Study.objects.filter(pk__in=batch).update, batch=batch[0]))
