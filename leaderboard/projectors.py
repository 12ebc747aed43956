from games.domain.state import State
from games.models import Game
from games.store.projection import Projector
from games.store.times import as_datetime
from leaderboard.models import Result


class Results(Projector):
    model = Result

    def row(self, game: Game, state: State) -> Result | None:
        if not (state.outcome and state.had_move):
            return None
        won, elapsed_ms = state.outcome == "won", state.clock.banked_ms
        return Result(
            game=game,
            difficulty=state.dealt.difficulty,
            deal=state.dealt.deal,
            won=won,
            moves=state.moves,
            elapsed_ms=elapsed_ms,
            score=state.score(elapsed_ms) if won else None,
            undos=state.undos,
            hints=state.hints,
            finished_at=as_datetime(state.clock.last_event_at),
        )
