"""The projector that writes each game's `GameSummary`."""

from datetime import date

from games.domain.state import State
from games.models import Game, GameSummary
from games.store.projection import Projector
from games.store.times import as_datetime


class Summaries(Projector):
    model = GameSummary

    def row(self, game: Game, state: State) -> GameSummary:
        return GameSummary(
            game=game,
            owner_id=game.owner_id,
            deal=state.deal,
            layout=state.dealt.layout.fingerprint(),
            difficulty=state.dealt.difficulty,
            origin=state.dealt.policy.origin,
            started_at=as_datetime(state.started_at),
            outcome=state.outcome or "",
            counts=bool(state.outcome and state.had_move),
            uploaded_at=as_datetime(at) if (at := state.dealt.uploaded_at) else None,
            daily=date.fromisoformat(day) if (day := state.dealt.daily) else None,
        )
