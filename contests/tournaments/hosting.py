"""What an organiser does: holds a tournament, closes it, removes an entrant, and runs it again."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Literal, TypeAlias

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.fair_use import limits
from contests.closing import end_open_attempts
from contests.clubs import membership
from contests.hosting import LONGEST_OPEN
from contests.kinds import TOURNAMENT
from contests.models import Contest, Entrant, Tournament
from contests.references import issue_tickets
from contests.tournaments.drawing import DEALS_AHEAD
from contests.tournaments.finding import organised_by, round_ids
from games import storage
from games.domain.difficulties import DIFFICULTIES, Difficulty
from games.errors import Forbidden, NotFound, within
from games.jobs import claims
from games.rules.errors import BadInput

RankBy: TypeAlias = Literal["moves", "time"]

MOST_DEALS = 50
# A start that has only just passed is taken as now, since a form takes a while to fill in.
LATEST_START = timedelta(minutes=10)


@transaction.atomic
def hold(
    host_id: int | None,
    difficulty: Difficulty,
    deals: int,
    *,
    rank_by: RankBy = "moves",
    undo: bool = False,
    opens_at: datetime | None = None,
    closes_at: datetime | None = None,
    club_id: str | None = None,
    title: str = "",
    references: Iterable[str] = (),
) -> Tournament:
    """Saves a new tournament, whose deals are drawn later. With no host, it is the server's own."""
    if host_id:
        within(limits.CONTESTS, host_id)
        if club_id:
            _require_organiser(club_id, host_id)
    opens_at, closes_at = _checked_times(opens_at, closes_at)
    storage.spend(host_id, storage.CONTEST * deals)
    tournament = Tournament.objects.create(
        title=title,
        difficulty=difficulty.key,
        deals=deals,
        rank_by=rank_by,
        undo=undo,
        host_id=host_id,
        club_id=club_id,
        opens_at=opens_at,
        closes_at=closes_at,
        planned_length=closes_at - opens_at,
        wanted=min(deals, 1 + DEALS_AHEAD),
    )
    issue_tickets(tournament, references)
    transaction.on_commit(claims.wake_worker)
    return tournament


def _require_organiser(club_id: str, player_id: int) -> None:
    if not membership.is_member(club_id, player_id):
        raise NotFound("club")
    if not membership.is_organiser(club_id, player_id):
        raise Forbidden("not_an_organiser", "Only a club’s organisers may hold its tournaments.")


def _checked_times(
    opens_at: datetime | None, closes_at: datetime | None
) -> tuple[datetime, datetime]:
    now = timezone.now()
    if opens_at and not now - LATEST_START <= opens_at <= now + LONGEST_OPEN:
        raise BadInput("bad_request", "The start must be in the future, and within a year.")
    start = max(opens_at or now, now)
    if closes_at and not start < closes_at <= start + LONGEST_OPEN:
        raise BadInput("bad_request", "The close must be after the start, and within a year of it.")
    return start, closes_at or start + TOURNAMENT.usually_open


def close(tournament_id: str, player_id: int) -> None:
    """Closes a tournament now, and ends its open attempts. Doing so again changes nothing."""
    close_now(organised_by(tournament_id, player_id))


def close_now(tournament: Tournament) -> None:
    close_early(Tournament.objects.filter(pk=tournament.pk))
    _end_attempts(tournament)


@transaction.atomic
def close_early(tournaments: QuerySet[Tournament]) -> None:
    """Moves the close of these tournaments, and of their rounds, to now if it is still to come."""
    now = timezone.now()
    for rows in tournaments, Contest.objects.filter(tournament__in=tournaments):
        rows.filter(closes_at__gt=now).update(closes_at=now, closed_early=True)


def set_removed(tournament_id: str, player_id: int, entrant_id: int, *, is_removed: bool) -> None:
    """Takes an entrant out of the standings, or puts them back. Removal ends their open attempt."""
    tournament = organised_by(tournament_id, player_id)
    if not (entrant := tournament.entrants.filter(pk=entrant_id).first()):
        raise NotFound("entrant")
    Entrant.objects.filter(pk=entrant.pk).update(is_removed=is_removed)
    if is_removed:
        _end_attempts(tournament, owner=entrant.player_id)


def _end_attempts(tournament: Tournament, **whose: int) -> None:
    end_open_attempts(game__entry__contest__in=round_ids(tournament), **whose)


@transaction.atomic
def run_again(
    tournament_id: str, player_id: int, opens_at: datetime | None
) -> tuple[Tournament, bool]:
    """The one tournament that follows this, on the same terms, and whether it is new."""
    organised_by(tournament_id, player_id)
    old = Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
    if old.again:
        return old.again, False
    start, _ = _checked_times(opens_at, None)
    old.again = hold(
        player_id,
        DIFFICULTIES[old.difficulty],
        old.deals,
        rank_by="time" if old.rank_by == "time" else "moves",
        undo=old.undo,
        opens_at=start,
        closes_at=start + old.planned_length,
        club_id=old.club_id,
        title=old.title,
        references=old.tickets.values_list("reference", flat=True),
    )
    old.save(update_fields=["again"])
    return old.again, True
