"""Counts a player's current and best streak from their ladder games."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from functools import reduce
from typing import Any, NamedTuple

from django.db.models import Case, QuerySet

from contests.models import Rung
from games.store.prepared import prepared
from leaderboard.grades import withholding


class Streaks(NamedTuple):
    """One player's figures on one ladder. The fields are those of `LadderStanding`."""

    streak: int = 0
    held: int = 0
    climb: str = ""
    best: int = 0
    best_at: datetime | None = None
    best_climb: str = ""
    last_game: str = ""


class PlayedRung(NamedTuple):
    """A ladder game and how it ended. `finished_at` is None while it is open."""

    game: str
    player: int
    cells: int
    climb: str
    number: int
    previous: str
    is_latest: bool
    cut_short: bool
    won: bool | None
    finished_at: datetime | None
    withheld: str | None


def played(rungs: QuerySet[Rung]) -> QuerySet[Any, Any]:
    """Selects the fields of `PlayedRung`."""
    own, ending = PlayedRung._fields[:-3], ("game__result__won", "game__result__finished_at")
    return rungs.values_list(*own, *ending, Case(*withholding("game__result__")))


def after(so_far: Streaks, rung: PlayedRung) -> Streaks:
    """Counts one more game. A held win waits to be counted, and a struck one is as a loss."""
    streak, held = (so_far.streak, so_far.held) if rung.climb == so_far.climb else (0, 0)
    if not (at := rung.finished_at):
        return so_far._replace(streak=streak, held=held, climb=rung.climb if streak + held else "")
    if not rung.won or rung.withheld == "struck":
        return so_far._replace(streak=0, held=0, climb="", last_game=rung.game)
    is_held = rung.withheld == "held"
    now = so_far._replace(
        streak=streak + (not is_held), held=held + is_held, climb=rung.climb, last_game=rung.game
    )
    was_sooner = now.streak == now.best and now.best_at and at < now.best_at
    if not is_held and (now.streak > now.best or was_sooner):
        return now._replace(best=now.streak, best_at=at, best_climb=rung.climb)
    return now


def counted(rungs: Iterable[PlayedRung]) -> Streaks:
    """Counts all of a player's games on one ladder. Climbs never join, even after a merge."""
    rungs = list(rungs)
    latest = next((rung for rung in rungs if rung.is_latest), None)
    current = latest.climb if latest else None
    rungs.sort(key=lambda rung: (rung.climb == current, rung.climb, rung.number))
    total = reduce(after, rungs, Streaks())
    if not latest:
        return total._replace(streak=0, held=0, climb="", last_game="")
    return total._replace(last_game=latest.game if latest.finished_at else latest.previous)


def streaks_of(player_id: int, cells: int) -> Streaks:
    return counted(map(PlayedRung._make, _rungs_of(player_id, cells)))


def streak_before(rung: Rung) -> Streaks:
    """Counts the earlier games of the rung's climb, as they stand after any rulings."""
    earlier = Rung.objects.filter(climb=rung.climb, number__lt=rung.number).order_by("number")
    return reduce(after, map(PlayedRung._make, played(earlier)), Streaks())


def withheld_wins(rungs: QuerySet[Rung]) -> Counter[tuple[str, str]]:
    """Counts the wins that do not count, by their climb and whether they are held or struck."""
    marked = rungs.annotate(why=Case(*withholding("game__result__"))).filter(why__isnull=False)
    return Counter(marked.filter(game__result__won=True).values_list("climb", "why"))


@prepared
def _rungs_of(player_id: int, cells: int) -> QuerySet[Any, Any]:
    return played(Rung.objects.filter(player=player_id, cells=cells))
