"""The projector that writes each rated try's `PuzzleOutcome`."""

from games.domain.state import State
from games.models import Game
from games.store.projection import Folded, Projector
from games.store.times import as_datetime
from training.models import PuzzleOutcome, StoredPuzzle
from training.puzzles.glicko import after_try


class PuzzleResults(Projector):
    model = PuzzleOutcome

    def row(self, game: Game, state: State) -> PuzzleOutcome | None:
        terms = state.dealt.policy.puzzle
        if not (terms and terms.skill and state.outcome):
            return None
        solved = state.puzzle_result == "solved"
        after = after_try(terms.skill, terms.rating, won=solved)
        return PuzzleOutcome(
            game=game,
            puzzle=terms.id,
            solved=solved,
            finished_at=as_datetime(state.clock.last_event_at),
            skill_before=terms.skill.value,
            deviation_before=terms.skill.deviation,
            skill=after.value,
            deviation=after.deviation,
            volatility=after.volatility,
        )

    def write(self, folded: Folded) -> None:
        """Also tells the worker which puzzles have new tries."""
        ended = (state.dealt.policy.puzzle for _, state in folded if state.outcome)
        if tried := [terms.id for terms in ended if terms and terms.skill]:
            super().write(folded)
            StoredPuzzle.objects.filter(pk__in=tried).update(is_stale=True)
