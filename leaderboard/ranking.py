"""Reading a board: a page of it, and where one player stands."""

from datetime import datetime

from django.db.models import Q, QuerySet, Sum
from django.utils import timezone
from msgspec import Struct

from leaderboard.boards import Board, Wins
from leaderboard.grades import Grade
from leaderboard.models import Standing, Tally
from leaderboard.tallies import BAND_BITS

ROWS_A_PAGE = 50
ORDER = "key", "finished_at", "player_id"


class Row(Struct):
    """`game` is null where the player keeps their games private."""

    rank: int
    player: str
    game: str | None
    deal: int | None
    moves: int
    seconds: float
    score: int | None
    finished_at: datetime
    clean: bool
    first: bool


def page(board: Board, wins: Wins, start: int = 0) -> tuple[list[Row], bool]:
    """The rows after the first `start`, and whether there are more."""
    # Found along the index alone, so that the rows which are skipped cost no joins.
    chosen = _on(board, wins).order_by(*ORDER).values("pk")[start : start + ROWS_A_PAGE + 1]
    rows = _rows(Standing.objects.filter(pk__in=chosen).order_by(*ORDER), start + 1)
    return rows[:ROWS_A_PAGE], len(rows) > ROWS_A_PAGE


def own_row(board: Board, wins: Wins, player_id: int | None) -> Row | None:
    """With its game, private or not."""
    if not player_id:
        return None
    standings = _on(board, wins)
    for pk, name, key, at in standings.filter(player=player_id).values_list(
        "pk", "board", *ORDER[:2]
    ):
        band = key >> BAND_BITS
        earlier_bands = Tally.objects.filter(board=name, band__lt=band)
        ahead = earlier_bands.aggregate(players=Sum(f"best_of_{wins}", default=0))["players"]
        tied_ahead = Q(finished_at__lt=at) | Q(finished_at=at, player__lt=player_id)
        in_band = standings.filter(key__range=(band << BAND_BITS, key))
        ahead += in_band.filter(Q(key__lt=key) | tied_ahead).count()
        return next(iter(_rows(Standing.objects.filter(pk=pk), ahead + 1, own=True)), None)
    return None


def _on(board: Board, wins: Wins) -> QuerySet[Standing]:
    return Standing.objects.filter(board=board.name(timezone.now()), **{f"best_of_{wins}": True})


def _rows(standings: QuerySet[Standing], first_rank: int, *, own: bool = False) -> list[Row]:
    found = standings.values_list(
        *("player__username", "player__private_games", "result_id", "result__deal"),
        *("result__moves", "result__elapsed_ms", "result__score", "finished_at", "grade"),
    )
    return [
        Row(
            rank,
            name,
            game if own or not private else None,
            deal,
            moves,
            elapsed_ms / 1000,
            score,
            at,
            clean=grade >= Grade.clean,
            first=grade >= Grade.first,
        )
        for rank, (name, private, game, deal, moves, elapsed_ms, score, at, grade) in enumerate(
            found, start=first_rank
        )
    ]
