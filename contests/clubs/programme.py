"""What is on in a club: its open and coming tournaments, and its past ones."""

from datetime import datetime

from django.db.models import Exists, Func, IntegerField, OuterRef, QuerySet, Subquery
from django.utils import timezone
from msgspec import Struct

from contests.clubs.weekly import WeeklyOrder, keep_up, order_of
from contests.models import Entrant, Membership, Tournament
from contests.models.tournaments import TournamentStatus
from leaderboard.ranking import ROWS_A_PAGE


class ClubTournament(Struct):
    """One of a club's tournaments. `entered` says whether you are among its `entrants`."""

    id: str
    url: str
    title: str
    difficulty: str
    deals: int
    rank_by: str
    undo: bool
    opens_at: datetime
    closes_at: datetime
    status: TournamentStatus
    entrants: int
    entered: bool


class Programme(Struct):
    """A club's tournaments.

    `coming` has the first 50 that are open or scheduled, soonest first.
    `past` is a page of the closed ones, latest first, and `next` is the page after it.
    """

    now: datetime
    weekly: WeeklyOrder | None
    coming: list[ClubTournament]
    past: list[ClubTournament]
    next: str | None


def programme_of(own: Membership, site: str, start: int = 0) -> Programme:
    keep_up(own.club_id)
    now, end = timezone.now(), start + ROWS_A_PAGE
    tournaments = Tournament.objects.filter(club=own.club_id)
    coming = tournaments.filter(closes_at__gt=now).order_by("opens_at", "made_at", "pk")
    closed = tournaments.filter(closes_at__lte=now).order_by("-closes_at", "-made_at", "pk")
    past = _rows(closed, own, site, slice(start, end + 1))
    following = f"{site}/api/v1/clubs/{own.club_id}/tournaments?start={end}"
    return Programme(
        now=now,
        weekly=order_of(own.club_id),
        coming=_rows(coming, own, site, slice(ROWS_A_PAGE)),
        past=past[:ROWS_A_PAGE],
        next=following if len(past) > ROWS_A_PAGE else None,
    )


def _rows(
    tournaments: QuerySet[Tournament], own: Membership, site: str, page: slice
) -> list[ClubTournament]:
    entrants = Entrant.objects.filter(tournament=OuterRef("pk"), is_removed=False)
    count = entrants.values_list(Func(template="COUNT(*)", output_field=IntegerField()))
    found = tournaments.annotate(
        size=Subquery(count), entered=Exists(entrants.filter(player=own.player_id))
    )
    return [
        ClubTournament(
            id=each.pk,
            url=f"{site}/tournaments/{each.pk}",
            title=each.title,
            difficulty=each.difficulty,
            deals=each.deals,
            rank_by=each.rank_by,
            undo=each.undo,
            opens_at=each.opens_at,
            closes_at=each.closes_at,
            status=each.status,
            entrants=each.size,
            entered=each.entered,
        )
        for each in found[page]
    ]
