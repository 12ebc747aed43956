"""Reviews: asked for by whoever may see the game, worked out in the background, and kept."""

from itertools import accumulate

import msgspec
from django.db.models import QuerySet
from more_itertools import chunked

from accounts import limits
from games.domain.difficulties import EASY
from games.domain.events import Dealt
from games.domain.evolve import fold
from games.models import RatedDeal, Review
from games.rules.moves import play
from games.services import claims
from games.services.errors import Forbidden, within
from games.services.help import note_help
from games.services.watching import look_at
from games.solver import review
from games.solver.process import SolverProcess
from games.store.read import read_records

POSITIONS_A_STEP = 25


def ask_for_review(game_id: str, viewer_id: int | None, who: object) -> Review:
    """The review of the game's line as it stands, which may not be done yet."""
    game = look_at(game_id, viewer_id)
    state = game.state
    if not state.outcome and viewer_id != game.owner_id:
        raise Forbidden("game_not_over", "Until a game is over, only its player may review it.")
    line = " ".join(step.text for step in state.steps)
    if viewer_id:
        note_help(viewer_id, state.dealt.layout)
    if kept := Review.objects.filter(pk=game_id, line=line).first():
        return kept
    within(limits.REVIEWS, who)
    fresh = {"line": line, "progress": 0, "findings": "", "claimed_until": None}
    asked, _ = Review.objects.update_or_create(game_id=game_id, defaults=fresh)
    claims.work_is_waiting.set()
    return asked


def unfinished() -> QuerySet[Review]:
    return Review.objects.filter(findings="")


def work_out(solver: SolverProcess, asked: Review) -> None:
    still_wanted = unfinished().filter(pk=asked.pk, line=asked.line)
    dealt, moves = fold(read_records(asked.pk, limit=1)).dealt, asked.line.split()
    boards = list(accumulate(moves, lambda board, move: play(board, [move]), initial=dealt.layout))
    turning = solver.submit(review.find_turning, boards).result()

    wins: list[tuple[int, str | None] | None] = []
    shortening = review.shortening_for(turning.winnable)
    for some in chunked(boards[: turning.winnable], POSITIONS_A_STEP):
        progress = round(0.1 + 0.8 * len(wins) / turning.winnable, 2)
        if not still_wanted.update(progress=progress):
            return
        wins += solver.submit(review.shortest_wins, some, shortening).result()

    par_line = _par_line(solver, dealt) if turning.winnable else []
    findings = review.findings(moves, turning, wins, par_line)
    still_wanted.update(progress=1, findings=msgspec.json.encode(findings).decode())


def _par_line(solver: SolverProcess, dealt: Dealt) -> list[str]:
    """A rated deal's par is the one that its players have been shown."""
    if dealt.deal and len(dealt.layout.cells) == EASY.cells:
        for rated in RatedDeal.objects.filter(pk=dealt.deal).exclude(line=""):
            return rated.line.split()
    return solver.submit(review.par_line, dealt.layout).result()
