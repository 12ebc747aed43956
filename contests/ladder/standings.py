"""The follower that stores each account's streaks, so that the ladder's boards need no counting."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from django.db.models import Exists, OuterRef, QuerySet
from more_itertools import map_reduce

from accounts.models import User
from contests.ladder.streaks import PlayedRung, Streaks, after, counted, played, streaks_of
from contests.models import LadderStanding, Rung
from games.models import EndedGame
from games.store.following import Follower
from games.store.locks import lock_players
from games.store.pieces import piece
from games.store.prepared import prepared

# A player's id, and a number of cells.
Climber: TypeAlias = tuple[int, int]


class LadderStandings(Follower):
    """Keeps `LadderStanding`. A game that is not simply its player's next has them recounted."""

    model = LadderStanding

    def take_in(self, game_ids: list[str]) -> None:
        for rung in map(PlayedRung._make, _listed_among(game_ids)):
            so_far = stored_streaks(rung.player, rung.cells)
            if so_far and so_far.last_game == rung.previous and not rung.cut_short:
                _store((rung.player, rung.cells), after(so_far, rung))
            else:
                _store((rung.player, rung.cells), streaks_of(rung.player, rung.cells))

    def wrong(self, players: Sequence[User]) -> set[int]:
        ids = [player.pk for player in players]
        stored, (wanted, queued) = _stored(ids), _wanted(ids)
        return {climber[0] for climber in _differing(stored, wanted) - queued}

    def mending(self, player_ids: Sequence[int]) -> Iterator[float]:
        """Repeats until it finds nothing to change, so a game that ends meanwhile is not lost."""
        while differing := _differing(_stored(player_ids), wanted := _wanted(player_ids)[0]):
            for climber in differing:
                yield piece(_replace, climber, wanted.get(climber, Streaks()))

    def audit_totals(self, *, repair: bool) -> list[str]:
        return []


def stored_streaks(player_id: int, cells: int) -> Streaks | None:
    return next(map(Streaks._make, _row(player_id, cells)), None)


@prepared
def _row(player_id: int, cells: int) -> QuerySet[Any, Any]:
    rows = LadderStanding.objects.filter(player=player_id, cells=cells)
    return rows.values_list(*Streaks._fields)


def _listed() -> QuerySet[Rung]:
    return Rung.objects.filter(player__is_guest=False, player__ban=None)


@prepared
def _listed_among(game_ids: list[str]) -> QuerySet[Any, Any]:
    return played(_listed().filter(game__in=game_ids).order_by("pk"))


def _stored(player_ids: Sequence[int]) -> dict[Climber, Streaks]:
    rows = LadderStanding.objects.filter(player__in=player_ids)
    found = rows.values_list("player", "cells", *Streaks._fields)
    return {(player, cells): Streaks(*figures) for player, cells, *figures in found}


def _wanted(player_ids: Sequence[int]) -> tuple[dict[Climber, Streaks], set[Climber]]:
    """The rows that the players should have, and those of them that wait for a queued game."""
    # One query reads both the games and the queue, since a game may end at any moment.
    is_queued = Exists(EndedGame.objects.filter(game=OuterRef("game")))
    rows = played(_listed().filter(player__in=player_ids)).annotate(is_queued=is_queued)
    rungs = [(PlayedRung(*row), queued) for *row, queued in rows]
    totals = map_reduce((rung for rung, _ in rungs), _climber_of, reducefunc=counted)
    wanted = {climber: streaks for climber, streaks in totals.items() if streaks != Streaks()}
    return wanted, {_climber_of(rung) for rung, queued in rungs if queued}


def _climber_of(rung: PlayedRung) -> Climber:
    return rung.player, rung.cells


def _differing(stored: dict[Climber, Streaks], wanted: dict[Climber, Streaks]) -> set[Climber]:
    return {climber for climber, _ in stored.items() ^ wanted.items()}


def _replace(climber: Climber, streaks: Streaks) -> None:
    is_account = bool(lock_players([climber[0]]))
    _store(climber, streaks if is_account else Streaks())


def _store(climber: Climber, streaks: Streaks) -> None:
    which = dict(zip(("player_id", "cells"), climber, strict=True))
    if streaks == Streaks():
        LadderStanding.objects.filter(**which).delete()
    elif not LadderStanding.objects.filter(**which).update(**streaks._asdict()):
        LadderStanding.objects.create(**which, **streaks._asdict())
