"""Totals and ranks a tournament's entrants, straight from their results. Nothing is stored."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, NamedTuple, TypeAlias

from django.db.models import Count, Q, QuerySet, Sum
from more_itertools import map_reduce

from contests.models import Entrant, Entry, Tournament
from contests.standings.entrants import Status, shown_name
from contests.standings.placing import is_struck, standing_results
from contests.tournaments.finding import round_ids
from games.models import Chore
from games.store.prepared import prepared
from leaderboard.models import Result, Ruling

AttemptStatus: TypeAlias = Status | Literal["struck"]


class Totals(NamedTuple):
    """`moves` and `elapsed_ms` are of the deals won, and `cards_home` of the others."""

    won: int = 0
    cards_home: int = 0
    moves: int = 0
    elapsed_ms: int = 0
    finished: int = 0


class Line(NamedTuple):
    """One entrant's place in the table."""

    rank: int
    entrant_id: int
    player_id: int
    name: str
    is_guest: bool
    is_private: bool
    reference: str
    totals: Totals


class Attempted(NamedTuple):
    """One entrant's attempt at one deal. The figures are None while it is open."""

    status: AttemptStatus
    game: str
    moves: int | None
    elapsed_ms: int | None
    cards_home: int | None


def totals_of(tournament: Tournament, since: datetime | None = None) -> dict[int, Totals]:
    """Each player's totals. With `since`, only of those who have finished a deal from then on."""
    rounds = round_ids(tournament)
    rows = _totals_of_recent(rounds, since) if since else _all_totals(rounds)
    return {player: Totals(*map(int, figures)) for player, *figures in rows}


def lines_of(tournament: Tournament, known: dict[int, Totals] | None = None) -> list[Line]:
    """Every entrant who has not been removed, best first. Those who are level share a rank."""
    totals = totals_of(tournament) if known is None else known

    def merit(entrant: Sequence[Any]) -> tuple[int, int, int]:
        own = totals.get(entrant[1], Totals())
        return (
            -own.won,
            -own.cards_home,
            own.moves if tournament.rank_by == "moves" else own.elapsed_ms,
        )

    lines: list[Line] = []
    ranks: dict[tuple[int, int, int], int] = {}
    for entrant in sorted(_entrants(tournament.pk), key=merit):
        pk, player_id, username, is_guest, is_private, nickname, reference = entrant
        rank = ranks.setdefault(merit(entrant), len(lines) + 1)
        name, own = (
            shown_name(username, nickname, is_guest=is_guest),
            totals.get(player_id, Totals()),
        )
        lines.append(Line(rank, pk, player_id, name, is_guest, is_private, reference, own))
    return lines


def attempts_of(tournament: Tournament, player_ids: list[int]) -> dict[int, list[Attempted]]:
    """Each of these players' attempts, in the order of the deals."""
    rounds = round_ids(tournament)
    entries = Entry.objects.filter(contest__in=rounds, stands=True, player__in=player_ids)
    result = (f"game__result__{each}" for each in ("won", "forced", *Attempted._fields[2:]))
    rows = entries.order_by("contest__position").values_list(
        "player", "game", "game__ruling__verdict", *result
    )
    return map_reduce(rows, lambda row: row[0], lambda row: _attempted(*row[1:]))


def _attempted(
    game: str, verdict: str | None, won: bool | None, forced: AttemptStatus, *figures: Any
) -> Attempted:
    if verdict == Ruling.Verdict.STRUCK:
        return Attempted("struck", game, None, None, 0)
    status: AttemptStatus = "playing" if won is None else "won" if won else forced or "gave_up"
    return Attempted(status, game, *figures)


@prepared
def _all_totals(contest_ids: list[str]) -> QuerySet[Any, Any]:
    return _totals(standing_results(contest_ids))


@prepared
def _totals_of_recent(contest_ids: list[str], since: datetime) -> QuerySet[Any, Any]:
    recent = Result.with_contests.filter(finished_at__gte=since, contest__in=contest_ids)
    return _totals(standing_results(contest_ids).filter(owner__in=recent.values("owner")))


def _totals(results: QuerySet[Result]) -> QuerySet[Any, Any]:
    """A win that a moderator has struck counts for nothing."""
    # A guest's games reach the account before their entries do, which say what attempt stands.
    signing_in = Chore.objects.filter(heir__isnull=False).values("player")
    unsettled = Entry.objects.filter(player__in=signing_in, game__isnull=False).values("game")
    is_won = Q(~is_struck(), won=True)
    return (
        results.exclude(pk__in=unsettled)
        .values_list("owner")
        .annotate(
            wins=Count("pk", filter=is_won),
            all_cards_home=Sum("cards_home", filter=Q(won=False), default=0),
            all_moves=Sum("moves", filter=is_won, default=0),
            all_ms=Sum("elapsed_ms", filter=is_won, default=0),
            finished=Count("*"),
        )
    )


@prepared
def _entrants(tournament_id: str) -> QuerySet[Any, Any]:
    player = "player", "player__username", "player__is_guest", "player__private_games"
    entrants = Entrant.objects.filter(tournament=tournament_id, is_removed=False).order_by("pk")
    return entrants.values_list("pk", *player, "nickname", "reference")
