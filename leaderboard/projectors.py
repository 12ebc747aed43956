"""The projector that writes each finished game's `Result`."""

from games.domain.state import State
from games.models import Game
from games.store.projection import Projector
from games.store.times import as_datetime
from leaderboard.models import Result

# A win is held for a moderator if its moves by hand took less than this on average.
QUICKEST_MOVE_MS = 200


class Results(Projector):
    model = Result

    def row(self, game: Game, state: State) -> Result | None:
        policy = state.dealt.policy
        counts = policy.contest or (policy.origin == "solo" and state.had_move)
        if not (state.outcome and counts):
            return None
        won, elapsed_ms = state.outcome == "won", state.clock.banked_ms
        heard_at = state.win_uploaded_at or state.clock.last_event_at
        return Result(
            game=game,
            owner_id=game.owner_id,
            difficulty=state.dealt.difficulty,
            deal=state.deal,
            won=won,
            moves=state.moves,
            elapsed_ms=elapsed_ms,
            score=state.score(elapsed_ms) if won else None,
            undos=state.undos,
            hints=state.hints,
            finished_at=as_datetime(state.clock.last_event_at),
            too_fast=won
            and policy.holds_fast_wins
            and not state.dealt.is_offline
            and elapsed_ms < QUICKEST_MOVE_MS * state.moves_by_hand,
            contest=policy.contest.id if policy.contest else "",
            forced=state.forced or "",
            cards_home=sum(state.board.foundations) if policy.contest_id else None,
            uploaded_at=as_datetime(heard_at) if state.dealt.is_offline else None,
        )
