"""The follower that stores each player's best wins, so that a leaderboard needs no sorting."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from more_itertools import chunked, map_reduce

from accounts.models import User
from games.models import EndedGame
from games.store import following
from games.store.locks import lock_players
from games.store.pieces import piece
from games.store.prepared import prepared
from games.store.rows import delete, insert
from games.store.threads import write_between_moves
from leaderboard import tallies
from leaderboard.definitions import is_of_a_deal, leaderboards_of_win, sort_key
from leaderboard.grades import Grade, graded
from leaderboard.models import BestWin, Result

logger = logging.getLogger(__name__)


class RankedWin(NamedTuple):
    """A win as one leaderboard ranks it. A player's best win there is the one that sorts first."""

    leaderboard: str
    player_id: int
    key: int
    finished_at: datetime
    result_id: str
    grade: int
    expires_at: datetime | None


# A row of `BestWin`: a win, and for each `Grade` whether it is the player's best under that filter.
Row = tuple[RankedWin, tuple[bool, ...]]
_COLUMNS = "board", *RankedWin._fields[1:], *(f"best_of_{grade.name}" for grade in Grade)
LEADERBOARDS_A_PIECE = 40


class BestWins(following.Follower):
    """Keeps `BestWin`. Taking a win in twice, or out of its turn, gives the same rows."""

    model = BestWin

    def take_in(self, game_ids: list[str]) -> None:
        now = timezone.now()
        new = list(_ranked(_listed_among(game_ids), now))
        if not new:
            return
        players, names = {win.player_id for win in new}, {win.leaderboard for win in new}
        stored = _ids_by_row(_current_or_expired([*players], [*names], now))
        wanted = _best_rows([*new, *(win for win, _ in stored if win.leaderboard in names)])
        delete(BestWin, [pk for row, pk in stored.items() if row not in wanted])
        _insert(wanted - stored.keys())

    def wrong(self, players: Sequence[User]) -> set[int]:
        now = timezone.now()
        current = BestWin.objects.filter(player__in=players).exclude(expires_at__lte=now)
        stored = _ids_by_row(current.values_list("pk", *_COLUMNS))
        # One query reads both the wins and the queue, since a new win may commit at any moment.
        is_queued = Exists(EndedGame.objects.filter(game=OuterRef("pk")))
        wins = list(_listed_wins(Result.objects.filter(owner__in=players), is_queued))
        wanted = _best_rows(_ranked((win[:-1] for win in wins), now))
        queued = list(_ranked((win[:-1] for win in wins if win[-1]), now))
        return {win.player_id for win, _ in _with_wins(stored, queued) ^ wanted}

    def mending(self, player_ids: Sequence[int]) -> Iterator[float]:
        """Repeats until it finds nothing to change, so a win that arrives meanwhile is not lost."""
        theirs = BestWin.objects.filter(player__in=player_ids).values_list("pk", *_COLUMNS)
        while changes := _changes(_ids_by_row(theirs.all()), rows_of(player_ids, timezone.now())):
            for some in chunked(changes, LEADERBOARDS_A_PIECE):
                yield piece(_replace, player_ids, [change for each in some for change in each])

    def audit_totals(self, *, repair: bool) -> list[str]:
        if tallies.are_right():
            return []
        if repair:
            tallies.recount()
        return ["The tallies differ from the best wins."]


def bring_up_to_date(reader_id: int | None = None) -> bool:
    """Takes in the games that are waiting, before a leaderboard is read. False if some remain."""
    try:
        if following.catch_up():
            return True
        write_between_moves(partial(_take_in_latest, reader_id))
    except Exception as error:
        # The leaderboards stay readable when nothing can be written, as on a full disk.
        logger.warning("The leaderboards are behind the latest wins: %r", error)
    return False


@transaction.atomic
def _take_in_latest(reader_id: int | None) -> None:
    """Lists the newest wins of a long queue, and the reader's own, ahead of their turn.

    They stay in the queue, so every other follower still gets them in order.
    """
    latest = EndedGame.objects.order_by("-pk").values_list("game", "game__owner")
    owners = dict(latest[: following.GAMES_A_BATCH])
    if reader_id:
        owners.update(latest.filter(game__owner=reader_id)[: following.GAMES_A_BATCH])
    lock_players(owners.values())
    BestWins().take_in(list(owners))


def rows_of(players: Sequence[User | int], now: datetime) -> set[Row]:
    """Works out, from all of their results, the rows that these players should have."""
    return _best_rows(_ranked(_listed_wins(Result.objects.filter(owner__in=players)), now))


def columns_of(row: Row) -> dict[str, Any]:
    win, flags = row
    return dict(zip(_COLUMNS, (*win, *flags), strict=True))


def _listed_wins(results: QuerySet[Result], *extra_columns: Exists) -> QuerySet[Any, Any]:
    wins = graded(results.filter(won=True)).filter(listing="listed")
    fields = "pk", "owner", "difficulty", "deal", "finished_at", "grade"
    return wins.values_list(*fields, "moves", "elapsed_ms", "score", *extra_columns)


@prepared
def _listed_among(game_ids: list[str]) -> QuerySet[Any, Any]:
    return _listed_wins(Result.objects.filter(pk__in=game_ids))


def _ranked(wins: Iterable[Sequence[Any]], now: datetime) -> Iterator[RankedWin]:
    """Puts each row of `_listed_wins` on its leaderboards, except those of past days and weeks."""
    for game, player, difficulty, deal, at, grade, *figures in wins:
        for leaderboard in leaderboards_of_win(difficulty, deal):
            span = leaderboard.span(at)
            if not span or span[1] > now:
                key, expires_at = sort_key(leaderboard.by, *figures), span[1] if span else None
                yield RankedWin(leaderboard.name(at), player, key, at, game, grade, expires_at)


def _best_rows(wins: Iterable[RankedWin]) -> set[Row]:
    """Picks each player's best win on each leaderboard, under each filter."""
    rivals = defaultdict(list)
    for win in wins:
        rivals[win.leaderboard, win.player_id].append(win)
    rows = set()
    for group in rivals.values():
        bests = [min((win for win in group if win.grade >= grade), default=None) for grade in Grade]
        rows |= {(win, tuple(win == best for best in bests)) for win in bests if win}
    return rows


def _with_wins(stored: Iterable[Row], new: list[RankedWin]) -> set[Row]:
    """Works out what the stored rows will be once the new wins have been taken in."""
    affected = {(win.leaderboard, win.player_id) for win in new}
    rivals = {row for row in stored if (row[0].leaderboard, row[0].player_id) in affected}
    return (set(stored) - rivals) | _best_rows([*new, *(win for win, _ in rivals)])


@prepared
def _current_or_expired(players: list[int], names: list[str], now: datetime) -> QuerySet[Any, Any]:
    """Finds the players' rows on the named leaderboards, and on any whose day or week is over."""
    theirs = BestWin.objects.filter(player__in=players)
    return theirs.filter(Q(board__in=names) | Q(expires_at__lte=now)).values_list("pk", *_COLUMNS)


def _ids_by_row(stored: Iterable[Sequence[Any]]) -> dict[Row, int]:
    size = len(RankedWin._fields)
    return {(RankedWin(*row[:size]), tuple(row[size:])): pk for pk, *row in stored}


def _changes(stored: dict[Row, int], wanted: set[Row]) -> list[list[int | Row]]:
    """Lists the ids to delete and the rows to add on each leaderboard, with single deals' last."""
    changes = map_reduce(
        stored.keys() ^ wanted, lambda row: row[0].leaderboard, lambda row: stored.get(row, row)
    )
    return [changes[name] for name in sorted(changes, key=is_of_a_deal)]


def _replace(player_ids: Sequence[int], changes: list[int | Row]) -> None:
    lock_players(player_ids)
    delete(BestWin, [each for each in changes if isinstance(each, int)])
    _insert(each for each in changes if not isinstance(each, int))


def _insert(rows: Iterable[Row]) -> None:
    insert([BestWin(**columns_of(row)) for row in rows], "skip")
