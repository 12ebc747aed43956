"""Reads a leaderboard: a page of its rows, and one player's rank."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone
from msgspec import Struct
from rest_framework.utils.urls import replace_query_param

from games.play.visibility import may_see
from games.store.prepared import prepared
from leaderboard.best_wins import bring_up_to_date
from leaderboard.definitions import Leaderboard, Wins
from leaderboard.grades import Grade
from leaderboard.models import BestWin, Tally
from leaderboard.tallies import BAND_BITS

ROWS_A_PAGE = 50
ORDER = "key", "finished_at", "player_id"
_FIGURES = (
    *("player_id", "player__username", "player__private_games", "result_id", "result__deal"),
    *("result__moves", "result__elapsed_ms", "result__score", "finished_at", "grade"),
)


class Row(Struct):
    """`game` is null, and `profile` false, where the player keeps their games private."""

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
    profile: bool


class Page(NamedTuple):
    """Some rows of a leaderboard. `you` is the reader's own row, wherever it is."""

    rows: list[Row]
    has_more: bool
    you: Row | None


def page_after(url: str, start: int, has_more: bool) -> str | None:
    """The address of the page after the one that skipped `start` rows, if there is one."""
    return replace_query_param(url, "start", start + ROWS_A_PAGE) if has_more else None


def page(
    leaderboard: Leaderboard, wins: Wins, start: int = 0, reader_id: int | None = None
) -> Page:
    """Reads the page that follows the first `start` rows."""
    bring_up_to_date(reader_id)
    found = _page(leaderboard.name(timezone.now()), wins=wins, start=start)
    rows = [_row(rank, figures) for rank, figures in enumerate(found, start + 1)]
    return Page(rows[:ROWS_A_PAGE], len(rows) > ROWS_A_PAGE, _own_row(leaderboard, wins, reader_id))


def page_among(
    players: QuerySet[Any, int], leaderboard: Leaderboard, wins: Wins, start: int, reader_id: int
) -> Page:
    """Reads a page of the leaderboard that a small group of players would have to themselves."""
    bring_up_to_date(reader_id)
    theirs = _on(leaderboard.name(timezone.now()), wins).filter(player__in=players)
    # Sorting here stops the database from walking the whole leaderboard in rank order.
    found = sorted(theirs.values_list(*ORDER, *_FIGURES))
    rows = {
        player: _row(rank, figures, reader_id)
        for rank, (_, _, player, *figures) in enumerate(found, 1)
    }
    end = start + ROWS_A_PAGE
    return Page(list(rows.values())[start:end], len(rows) > end, rows.get(reader_id))


def own_rows(leaderboards: list[Leaderboard], wins: Wins, player_id: int) -> dict[Leaderboard, Row]:
    """Reads the player's row on each of these leaderboards that lists them."""
    bring_up_to_date(player_id)
    return {each: row for each in leaderboards if (row := _own_row(each, wins, player_id))}


def _own_row(leaderboard: Leaderboard, wins: Wins, player_id: int | None) -> Row | None:
    """Reads a player's row and counts its rank. The row names its game, even a private one."""
    name = leaderboard.name(timezone.now())
    if not (player_id and (found := _own(name, player_id, wins=wins))):
        return None
    key, *figures = found[0]
    row, band = _row(0, figures, player_id), key >> BAND_BITS
    counts = [
        *_in_earlier_bands(name, band, wins=wins),
        *_ahead_in_band(name, band << BAND_BITS, key, row.finished_at, player_id, wins=wins),
    ]
    row.rank = 1 + sum(players for _, players in counts)
    return row


def _on(name: str, wins: Wins) -> QuerySet[BestWin]:
    return BestWin.objects.filter(board=name, **{f"best_of_{wins}": True})


@prepared
def _page(name: str, *, wins: Wins, start: int) -> QuerySet[Any, Any]:
    # The page's ids come from the index alone, so the rows that are skipped cost no joins.
    chosen = _on(name, wins).order_by(*ORDER).values("pk")[start : start + ROWS_A_PAGE + 1]
    return BestWin.objects.filter(pk__in=chosen).order_by(*ORDER).values_list(*_FIGURES)


@prepared
def _own(name: str, player_id: int, *, wins: Wins) -> QuerySet[Any, Any]:
    return _on(name, wins).filter(player=player_id).values_list("key", *_FIGURES)


@prepared
def _in_earlier_bands(name: str, band: int, *, wins: Wins) -> QuerySet[Any, Any]:
    bands = Tally.objects.filter(board=name, band__lt=band)
    return bands.values_list("board").annotate(Sum(f"best_of_{wins}"))


@prepared
def _ahead_in_band(
    name: str, first_key: int, key: int, at: datetime, player_id: int, *, wins: Wins
) -> QuerySet[Any, Any]:
    tied_ahead = Q(finished_at__lt=at) | Q(finished_at=at, player__lt=player_id)
    in_band = _on(name, wins).filter(key__gte=first_key, key__lte=key)
    return in_band.filter(Q(key__lt=key) | tied_ahead).values_list("board").annotate(n=Count("*"))


def _row(rank: int, figures: Sequence[Any], viewer_id: int | None = None) -> Row:
    player_id, name, private, game, deal, moves, elapsed_ms, score, at, grade = figures
    return Row(
        rank,
        name,
        game if may_see(viewer_id, owner_id=player_id, is_private=private) else None,
        deal,
        moves,
        elapsed_ms / 1000,
        score,
        at,
        clean=grade >= Grade.clean,
        first=grade >= Grade.first,
        profile=not private,
    )
