"""A club's weekly tournament. When one starts, the next is scheduled.

The worker does that, and so does whoever reads the club first, so no job has to run on time.
"""

from contextlib import suppress
from datetime import datetime, time, timedelta
from typing import Annotated, cast

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from msgspec import Meta, Struct
from msgspec.structs import asdict

from accounts.access import announce_changes
from accounts.fair_use import limits
from contests.clubs.membership import as_organiser, lock_club, players_in
from contests.clubs.weekly_times import first_start_after, zone_names
from contests.models import Entrant, Entry, Tournament, Weekly
from contests.tournaments.hosting import MOST_DEALS, RankBy, hold
from games import storage
from games.domain.difficulties import DIFFICULTIES, difficulty_named
from games.errors import TooFast, within
from games.rules.errors import BadInput

TITLE = "Weekly tournament"
# After this many unplayed tournaments in a row, the worker waits for a member to visit the club.
MOST_IDLE_WEEKS = 4
# A tournament whose start was missed opens late, if it has this long to run.
LEAST_TIME_LEFT = timedelta(minutes=2)


class WeeklyOrder(Struct, forbid_unknown_fields=True):
    """When a weekly tournament starts, and its terms.

    `weekday` 0 is Monday. `time`, such as 19:30, is local to `zone`, such as Europe/London.
    Each tournament is open for `minutes`, or until the next one starts.
    """

    weekday: Annotated[int, Meta(ge=0, le=6)]
    time: Annotated[str, Meta(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$(?!\n)")]
    zone: str
    difficulty: str
    deals: Annotated[int, Meta(ge=1, le=MOST_DEALS)]
    minutes: Annotated[int, Meta(ge=5, le=7 * 24 * 60)] = 120
    rank_by: RankBy = "moves"
    undo: bool = False


def order_of(club_id: str) -> WeeklyOrder | None:
    if terms := Weekly.objects.filter(club=club_id).values(*WeeklyOrder.__struct_fields__).first():
        return WeeklyOrder(**{**terms, "time": f"{terms['time']:%H:%M}"})
    return None


@transaction.atomic
def set_weekly(club_id: str, player_id: int, order: WeeklyOrder) -> None:
    """Starts or changes the weekly tournament. One that is open goes on as it began."""
    as_organiser(club_id, player_id)
    if order.zone not in zone_names():
        raise BadInput("bad_request", "That is no time zone. Give a name such as Europe/London.")
    order.difficulty = difficulty_named(order.difficulty).key
    if order == order_of(club_id):
        return
    within(limits.CONTESTS, player_id)
    storage.spend(player_id, storage.CONTEST * order.deals)
    outdated = _scheduled(club_id).first()
    terms = asdict(order) | {"time": time.fromisoformat(order.time), "due_at": timezone.now()}
    weekly, _ = Weekly.objects.update_or_create(terms, club_id=club_id)
    if outdated:
        weekly.latest, weekly.previous = weekly.previous, None
    weekly.idle_weeks = 0
    _schedule_next(weekly)
    if outdated:
        Entrant.objects.filter(tournament=outdated).update(tournament=weekly.latest)
        _cancel(outdated, club_id)


@transaction.atomic
def stop_weekly(club_id: str, player_id: int) -> None:
    """Stops the weekly tournament, and cancels the one that has not started."""
    as_organiser(club_id, player_id)
    if outdated := _scheduled(club_id).first():
        _cancel(outdated, club_id)
    Weekly.objects.filter(club=club_id).delete()


def keep_up(club_id: str) -> None:
    """Schedules the club's next weekly tournament if it is due, however idle the club has been."""
    if _due().filter(club=club_id).exists():
        with suppress(TooFast):  # a reader who may store nothing more can still read
            _schedule_if_due(club_id)


def schedule_one() -> bool:
    """The worker's step: schedules one club's next tournament. Returns False if none is due."""
    active = _due().filter(idle_weeks__lt=MOST_IDLE_WEEKS).order_by("due_at")
    if club_id := active.values_list("club", flat=True).first():
        _schedule_if_due(club_id)
    return bool(club_id)


def _due() -> QuerySet[Weekly]:
    return Weekly.objects.filter(due_at__lte=timezone.now())


@transaction.atomic
def _schedule_if_due(club_id: str) -> None:
    """Looks again under the club's lock, so that only one process makes the tournament."""
    lock_club(club_id)
    if weekly := _due().filter(club=club_id).first():
        _schedule_next(weekly)


def _schedule_next(weekly: Weekly) -> None:
    """Makes the first tournament that has not yet closed. Weeks lost to downtime are skipped."""
    now, length = timezone.now(), timedelta(minutes=weekly.minutes)
    opens_at = _start_after(max(weekly.due_at, now + LEAST_TIME_LEFT - length), weekly)
    while _start_after(opens_at, weekly) <= now + LEAST_TIME_LEFT:  # a week cut short by the clocks
        opens_at = _start_after(opens_at, weekly)
    _forget_if_unplayed(weekly)
    weekly.previous, weekly.due_at = weekly.latest, opens_at
    weekly.latest = hold(
        None,
        DIFFICULTIES[weekly.difficulty],
        weekly.deals,
        rank_by=cast(RankBy, weekly.rank_by),
        undo=weekly.undo,
        opens_at=max(opens_at, now),
        closes_at=min(opens_at + length, _start_after(opens_at, weekly)),
        club_id=weekly.club_id,
        title=TITLE,
    )
    weekly.save()


def _forget_if_unplayed(weekly: Weekly) -> None:
    """Deletes the previous tournament if it closed unplayed, and counts such weeks."""
    previous = weekly.previous
    if _was_played(previous) or _was_played(weekly.latest):
        weekly.idle_weeks = 0
    elif previous:
        weekly.idle_weeks = min(weekly.idle_weeks + 1, MOST_IDLE_WEEKS)
    if previous and previous.status == "closed" and not _was_played(previous):
        previous.delete()


def _was_played(tournament: Tournament | None) -> bool:
    return bool(tournament) and Entry.objects.filter(contest__tournament=tournament).exists()


def _start_after(moment: datetime, weekly: Weekly) -> datetime:
    return first_start_after(moment, weekly.weekday, weekly.time, weekly.zone)


def _scheduled(club_id: str) -> QuerySet[Tournament]:
    """Locks the tournament that has yet to start, so that it gains no deal as it is cancelled."""
    latest = Weekly.objects.filter(club=club_id).values("latest")
    return Tournament.objects.select_for_update().filter(pk__in=latest, opens_at__gt=timezone.now())


def _cancel(tournament: Tournament, club_id: str) -> None:
    tournament.delete()
    announce_changes(list(players_in(club_id)))  # closes the sockets that were waiting for it
