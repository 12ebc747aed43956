"""Reads the ladder's boards, and one player's own standing."""

from datetime import datetime
from typing import Any, Literal, TypeAlias

from django.db.models import Func, IntegerField, QuerySet
from msgspec import Struct

from accounts.models import User
from contests.ladder.climbing import open_game_of
from contests.ladder.standings import stored_streaks
from contests.ladder.streaks import Streaks, streaks_of
from contests.models import LadderStanding
from contests.models.ladder import ORDERS
from games.play.visibility import may_see
from games.store.prepared import prepared
from leaderboard.best_wins import bring_up_to_date
from leaderboard.listing import WHY_NOT
from leaderboard.moderation import is_banned
from leaderboard.ranking import ROWS_A_PAGE

By: TypeAlias = Literal["streak", "best"]

AS_A_GUEST = "Sign up or sign in, and your streak joins the ladder’s boards."
_FIGURES = (
    *("player", "player__username", "player__private_games"),
    *("streak", "best", "climb", "best_climb"),
)


class LadderRow(Struct):
    """`climb` and `best_climb` name the two streaks' games, unless those are private."""

    rank: int
    player: str
    streak: int
    best: int
    climb: str | None
    best_climb: str | None
    profile: bool


class OwnStanding(Struct):
    """`game` is your open game. `held` counts this climb's wins that wait for a moderator."""

    cells: int
    rank: int | None
    streak: int
    best: int
    held: int
    game: str | None
    climb: str | None
    best_climb: str | None
    why_unlisted: str | None


def board_page(cells: int, by: By, start: int = 0) -> tuple[list[LadderRow], bool]:
    """The rows that follow the first `start`, and whether there are more."""
    bring_up_to_date()
    found = _page(cells, by=by, start=start)
    rows = [_row(rank, *figures) for rank, figures in enumerate(found, start + 1)]
    return rows[:ROWS_A_PAGE], len(rows) > ROWS_A_PAGE


def board_among(players: QuerySet[Any, int], cells: int, by: By) -> dict[int, LadderRow]:
    """The whole board that a small group would have to themselves, in order, by player's id."""
    theirs = LadderStanding.objects.filter(cells=cells, best__gt=0, player__in=players)
    found = theirs.order_by(*ORDERS[by]).values_list(*_FIGURES)
    return {figures[0]: _row(rank, *figures) for rank, figures in enumerate(found, 1)}


def own_standing(player: User, cells: int, by: By = "streak") -> OwnStanding:
    stored = stored_streaks(player.pk, cells) if bring_up_to_date(player.pk) else None
    own, why_unlisted = stored or streaks_of(player.pk, cells), None
    if player.is_guest:
        why_unlisted = AS_A_GUEST
    elif not stored and is_banned(player.pk):
        why_unlisted = WHY_NOT["banned"]
    return OwnStanding(
        cells,
        None if why_unlisted else _rank(player.pk, cells, by, own),
        own.streak,
        own.best,
        own.held,
        open_game_of(player.pk, cells),
        own.climb or None,
        own.best_climb or None,
        why_unlisted,
    )


def _row(
    rank: int, player_id: int, name: str, is_private: bool, streak: int, best: int, *climbs: str
) -> LadderRow:
    is_shown = may_see(None, owner_id=player_id, is_private=is_private)
    climb, best_climb = (each if each and is_shown else None for each in climbs)
    return LadderRow(rank, name, streak, best, climb, best_climb, is_shown)


@prepared
def _page(cells: int, *, by: By, start: int) -> QuerySet[Any, Any]:
    # The page's ids come from the index alone, so the rows that are skipped cost no joins.
    ranked = LadderStanding.objects.filter(cells=cells, best__gt=0).order_by(*ORDERS[by])
    chosen = ranked.values("pk")[start : start + ROWS_A_PAGE + 1]
    rows = LadderStanding.objects.filter(pk__in=chosen).order_by(*ORDERS[by])
    return rows.values_list(*_FIGURES)


def _rank(player_id: int, cells: int, by: By, own: Streaks) -> int | None:
    """Counts the rows ahead, in parts that are each one range of the board's index."""
    if not own.best_at:
        return None
    longer = _longer_now(cells, own.streak) if by == "streak" else []
    level = (own.streak,) if by == "streak" else ()
    better = _better_best(cells, own.best, *level)
    sooner = _same_best_sooner(cells, own.best, own.best_at, *level)
    tied = _tied_ahead(cells, own.best, own.best_at, player_id, *level)
    return 1 + sum(count for [count] in (*longer, *better, *sooner, *tied))


@prepared
def _longer_now(cells: int, streak: int) -> QuerySet[Any, Any]:
    return _count(_level_with(cells).filter(streak__gt=streak))


@prepared
def _better_best(cells: int, best: int, *streak: int) -> QuerySet[Any, Any]:
    return _count(_level_with(cells, *streak).filter(best__gt=best))


@prepared
def _same_best_sooner(cells: int, best: int, at: datetime, *streak: int) -> QuerySet[Any, Any]:
    return _count(_level_with(cells, *streak).filter(best=best, best_at__lt=at))


@prepared
def _tied_ahead(
    cells: int, best: int, at: datetime, player_id: int, *streak: int
) -> QuerySet[Any, Any]:
    return _count(_level_with(cells, *streak).filter(best=best, best_at=at, player__lt=player_id))


def _level_with(cells: int, streak: int | None = None) -> QuerySet[LadderStanding]:
    rows = LadderStanding.objects.filter(cells=cells)
    return rows if streak is None else rows.filter(streak=streak)


def _count(rows: QuerySet[LadderStanding]) -> QuerySet[Any, Any]:
    # The ORM's own `Count` would add a GROUP BY, which doubles the time.
    return rows.values_list(Func(template="COUNT(*)", output_field=IntegerField()))
