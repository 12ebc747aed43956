"""Keeps each player's best wins on each board, so that reading a board needs no sorting."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from more_itertools import chunked, map_reduce

from accounts.models import User
from games.store.pieces import piece
from games.store.prepared import prepared
from games.store.projection import Folded, PlayerProjector, lock_players
from leaderboard import tallies
from leaderboard.boards import boards_of_win, is_of_a_deal, sort_key
from leaderboard.grades import Grade, graded
from leaderboard.models import Result, Standing


class Entry(NamedTuple):
    """A win on a board. Of one player's entries there, the least is the best."""

    board: str
    player_id: int
    key: int
    finished_at: datetime
    result_id: str
    grade: int
    expires_at: datetime | None


# An entry, and whether it is the best under each filter, in the order of `Grade`.
Row = tuple[Entry, tuple[bool, ...]]
FLAGS = [f"best_of_{grade.name}" for grade in Grade]
_COLUMNS = "pk", *Entry._fields, *FLAGS
BOARDS_A_PIECE = 40


class Standings(PlayerProjector):
    model = Standing

    def extend(self, ended: Folded) -> None:
        now = timezone.now()
        new = list(entries(_listed_among([game.id for game, _ in ended]), now))
        if not new:
            return
        players, boards = {entry.player_id for entry in new}, {entry.board for entry in new}
        stored = _by_row(_on_boards_or_expired([*players], [*boards], now))
        wanted = best_rows([*new, *(entry for entry, _ in stored if entry.board in boards)])
        if outdated := [pk for row, pk in stored.items() if row not in wanted]:
            Standing.objects.filter(pk__in=outdated).delete()
        _insert(wanted - stored.keys())

    def wrong(self, players: Sequence[User]) -> set[int]:
        now = timezone.now()
        current = Standing.objects.filter(player__in=players).exclude(expires_at__lte=now)
        stored = _by_row(current.values_list(*_COLUMNS))
        return {entry.player_id for entry, _ in stored.keys() ^ rows_of(players, now)}

    def mending(self, player_ids: Sequence[int]) -> Iterator[float]:
        """It ends when a fresh look finds nothing to change, so a win meanwhile spoils nothing."""
        theirs = Standing.objects.filter(player__in=player_ids).values_list(*_COLUMNS)
        while changes := _changes(_by_row(theirs.all()), rows_of(player_ids, timezone.now())):
            for boards in chunked(changes, BOARDS_A_PIECE):
                yield piece(_replace, player_ids, [row for board in boards for row in board])

    def audit_totals(self, *, repair: bool) -> list[str]:
        if tallies.are_right():
            return []
        if repair:
            tallies.recount()
        return ["The tallies differ from the standings."]


def _listed_wins(results: QuerySet[Result]) -> QuerySet[Any, Any]:
    wins = graded(results.filter(won=True)).filter(listing="listed")
    fields = "pk", "game__owner", "difficulty", "deal", "finished_at", "grade"
    return wins.values_list(*fields, "moves", "elapsed_ms", "score")


@prepared
def _listed_among(game_ids: list[str]) -> QuerySet[Any, Any]:
    return _listed_wins(Result.objects.filter(pk__in=game_ids))


def entries(wins: Iterable[Sequence[Any]], now: datetime) -> Iterator[Entry]:
    """For the rows of `_listed_wins`. A day or week that is over has no board."""
    for game, player, difficulty, deal, at, grade, *figures in wins:
        for board in boards_of_win(difficulty, deal):
            span = board.span(at)
            if not span or span[1] > now:
                key = sort_key(board.by, *figures)
                yield Entry(board.name(at), player, key, at, game, grade, span[1] if span else None)


def best_rows(candidates: Iterable[Entry]) -> set[Row]:
    rivals = defaultdict(list)
    for entry in candidates:
        rivals[entry.board, entry.player_id].append(entry)
    rows = set()
    for group in rivals.values():
        bests = [min((e for e in group if e.grade >= grade), default=None) for grade in Grade]
        rows |= {(entry, tuple(entry is best for best in bests)) for entry in bests if entry}
    return rows


def rows_of(players: Sequence[User | int], now: datetime) -> set[Row]:
    """What their standings should be."""
    return best_rows(entries(_listed_wins(Result.objects.filter(game__owner__in=players)), now))


@prepared
def _on_boards_or_expired(
    players: list[int], boards: list[str], now: datetime
) -> QuerySet[Any, Any]:
    theirs = Standing.objects.filter(player__in=players)
    return theirs.filter(Q(board__in=boards) | Q(expires_at__lte=now)).values_list(*_COLUMNS)


def _by_row(stored: Iterable[Sequence[Any]]) -> dict[Row, int]:
    size = len(Entry._fields)
    return {(Entry(*row[:size]), tuple(row[size:])): pk for pk, *row in stored}


def _changes(stored: dict[Row, int], wanted: set[Row]) -> list[list[int | Row]]:
    """For each board, the keys to delete and the rows to add. Deals' boards come last."""
    changes = map_reduce(
        stored.keys() ^ wanted, lambda row: row[0].board, lambda row: stored.get(row, row)
    )
    return [changes[board] for board in sorted(changes, key=is_of_a_deal)]


def _replace(player_ids: Sequence[int], changes: list[int | Row]) -> None:
    lock_players(player_ids)
    Standing.objects.filter(pk__in=[each for each in changes if isinstance(each, int)]).delete()
    _insert(each for each in changes if not isinstance(each, int))


def _insert(rows: Iterable[Row]) -> None:
    Standing.objects.bulk_create(
        (
            Standing(**entry._asdict(), **dict(zip(FLAGS, flags, strict=True)))
            for entry, flags in rows
        ),
        ignore_conflicts=True,
    )
