"""Tells a player, once their try has ended, what the puzzle was about."""

from functools import partial

from msgspec import Struct
from msgspec.structs import asdict

from accounts.fair_use import limits
from games import hooks
from games.domain.state import State
from games.errors import Forbidden, NotFound, within
from games.jobs.solver_lanes import QUICK
from games.play.from_threads import current_game, on_the_loop
from games.rules.moves import play
from games.solver.explanations import explain
from games.solver.refutation import Refutation, refute
from training.models import PuzzleGame
from training.puzzles.puzzle import THEMES, Puzzle
from training.puzzles.skills import Try, described, ended_tries


class AnswerMove(Struct):
    move: str
    explanation: str


class Debrief(Try):
    """`why_lost` is about the last move, if that lost. `answer` goes from the puzzle's start."""

    title: str
    idea: str
    source_game: str | None
    why_lost: Refutation | None
    answer: list[AnswerMove] | None


def debrief(game_id: str, player_id: int, *, with_answer: bool) -> Debrief:
    within(limits.HINTS, player_id)
    tries = PuzzleGame.objects.filter(game=game_id, player=player_id)
    if not (played := ended_tries(tries).first()):
        if tries.exists():
            raise Forbidden("game_not_over", "Solve the puzzle or give it up first.")
        raise NotFound("puzzle of yours")
    state, stored = current_game(game_id).state, played.puzzle
    hooks.refuse_during_attempt(player_id, state.dealt.layout)
    title, idea = THEMES.get(stored.theme, ("", ""))
    return Debrief(
        **asdict(described(played)),
        title=title,
        idea=idea,
        source_game=stored.source_game_id,
        why_lost=_why_lost(state, player_id),
        answer=answer_to(stored.puzzle) if with_answer else None,
    )


def answer_to(puzzle: Puzzle) -> list[AnswerMove]:
    """The solution's moves until the danger is past, each with its reason."""
    board, answer = puzzle.board, []
    for at, move in enumerate(puzzle.solution):
        answer.append(AnswerMove(move, explain(board, puzzle.solution[at:]).text))
        if puzzle.judgements.result_at(board := play(board, [move])):
            break
    return answer


def _why_lost(state: State, player_id: int) -> Refutation | None:
    if not (state.forced == "mistake" and (last := state.done)):
        return None
    before, move = state.board_after(last.below), last.steps[0].text
    return on_the_loop(partial(QUICK.run, player_id, refute, before, move))
