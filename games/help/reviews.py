"""Reviews: whoever may see a game asks for one, and the worker works it out and stores it."""

from functools import partial

from django.db.models import QuerySet

from accounts.fair_use import limits
from accounts.fair_use.callers import current_caller
from accounts.fair_use.counting import FixedWindows
from games import hooks, storage
from games.domain.events import Dealt
from games.domain.evolve import fold
from games.errors import within
from games.help.permission import admit_to_verdicts
from games.jobs import claims
from games.jobs.solver_lanes import BACKGROUND
from games.models import Review
from games.rules.moves import play
from games.solver import review
from games.solver.process import SolverProcess
from games.store.read import read_records

POSITIONS_A_STEP = 25
# In the queue, each review counts for its own moves and this many more.
USUAL_MOVES = 100
# A stored review without this field is from an earlier release, and is worked out again.
NEWEST_FIELD = '"over_par":'

# The address that has lately asked for the least goes first, so nobody waits behind a flood.
_moves_asked = FixedWindows(seconds=600)


def ask_for_review(game_id: str, viewer_id: int | None, who: object) -> Review:
    """The review of the game's line as it stands, which may not be done yet."""
    state = admit_to_verdicts(game_id, viewer_id)
    line = " ".join(step.text for step in state.steps)
    kept = Review.objects.filter(pk=game_id, line=line).first()
    if kept and (not kept.findings or NEWEST_FIELD in kept.findings):
        return kept
    within(limits.REVIEWS, who)
    storage.spend(viewer_id, storage.REVIEW + storage.REVIEWED_MOVE * state.moves)
    fresh = {"line": line, "progress": 0, "findings": "", "claimed_until": None}
    fresh["place"] = _moves_asked.add(current_caller().address, USUAL_MOVES + state.moves)
    asked, _ = Review.objects.update_or_create(game_id=game_id, defaults=fresh)
    claims.wake_worker()
    return asked


def unfinished() -> QuerySet[Review]:
    return Review.objects.filter(findings="").order_by("place")


def work_out_one() -> bool:
    """The worker's step: one whole review."""
    return claims.do_one(unfinished(), partial(work_out, BACKGROUND))


def work_out(solver: SolverProcess, asked: Review) -> None:
    """Fills in the review. The heavy parts run in other processes, since this may answer moves."""
    still_wanted = unfinished().filter(pk=asked.pk, line=asked.line)
    dealt, moves = fold(read_records(asked.pk, limit=1)).dealt, asked.line.split()
    turning = solver.submit(review.turning_along, dealt.layout, moves).result()

    wins: list[tuple[int, str | None] | None] = []
    shortening, board, shown = review.shortening_for(turning.winnable), dealt.layout, 0.0
    for start in range(0, turning.winnable, POSITIONS_A_STEP):
        progress = round(0.1 + 0.8 * start / turning.winnable, 2)
        if progress > shown and not still_wanted.update(progress=(shown := progress)):
            return
        some = moves[start : min(start + POSITIONS_A_STEP, turning.winnable) - 1]
        wins += solver.submit(review.shortest_wins, board, some, shortening).result()
        board = play(board, moves[start : start + POSITIONS_A_STEP])

    par_line = _par_line(solver, dealt) if turning.winnable else []
    findings = solver.submit(review.as_json, dealt.layout, moves, turning, wins, par_line).result()
    still_wanted.update(progress=1, findings=findings)


def _par_line(solver: SolverProcess, dealt: Dealt) -> list[str]:
    """The shortest known win. For a rated deal it is the one that its par comes from."""
    known = hooks.rated_deals().par_line(dealt)
    return known or solver.submit(review.par_line, dealt.layout).result()
