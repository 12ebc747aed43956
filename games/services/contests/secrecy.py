"""What keeps a contest fair: nobody sees it early, and no entrant gets help."""

from typing import Any

from django.db.models import QuerySet

from games.models import Contest, Entry, GameSummary
from games.rules.board import Board, descends_from
from games.rules.deals import deal
from games.services.contests.phases import phase_of
from games.services.errors import Forbidden
from games.store.prepared import prepared


def open_attempts() -> QuerySet[GameSummary]:
    return GameSummary.objects.filter(origin="contest", outcome="")


def is_revealed(contest_id: str, viewer_id: int | None) -> bool:
    """Whether the viewer may know the deal, and see the other entrants' games."""
    own = Entry.objects.filter(contest=contest_id, player=viewer_id).exclude(game=None)
    if outcomes := list(own.values_list("game__summary__outcome", flat=True)):
        return all(outcomes)
    contest = Contest.objects.filter(pk=contest_id).first()
    return contest is not None and phase_of(contest) == "closed"


def refuse_during_attempt(player_id: int, board: Board) -> None:
    """Covers any position of the attempt's deal, so a copy in another game is no way round."""
    if any(descends_from(board, deal(number)) for [number] in _deals_in_attempts(player_id)):
        raise Forbidden(
            "no_assistance", "You are playing this deal in a contest. Finish that attempt first."
        )


@prepared
def _deals_in_attempts(player_id: int) -> QuerySet[Any, Any]:
    return open_attempts().filter(owner=player_id).values_list("game__entry__contest__deal")
