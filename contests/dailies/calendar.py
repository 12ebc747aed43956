"""A month of dailies, with one player's games, streak and medals."""

from calendar import monthrange
from datetime import date, datetime

from django.db.models import F, Q, Window
from django.db.models.functions import RowNumber
from django.utils import timezone
from msgspec import Struct

from contests.dailies.days import DAY, daily_id, midnight
from contests.dailies.medals import (
    MonthMedal,
    WhenWon,
    Wins,
    days_won,
    medal_for,
    medals_by_month,
    wins_of,
)
from contests.dailies.past import earliest_day, later_games, playable_at
from contests.kinds import DAILY
from contests.models import Contest, Entry
from contests.standings.entrants import Status, status_of
from games.domain.difficulties import RATED


class Daily(Struct):
    """One daily. `status` and `game` are those of your attempt, and null if you did not enter.

    If it is `playable`, `POST dailies/ID/game` opens it as an unranked game. Of those games,
    `open_game` is your unfinished one, and `later_game` your last win, or else the last given up.
    """

    id: str
    day: date
    difficulty: str
    status: Status | None
    game: str | None
    won: WhenWon | None
    has_deal: bool
    playable: bool
    open_game: str | None
    later_game: str | None
    later_game_won: bool


class Day(Struct):
    """A day with its dailies. Winning any one of them wins the day."""

    day: date
    won: WhenWon | None
    dailies: list[Daily]


class Calendar(Struct):
    """`days` has the month's days so far, without those that are too old to be given a deal.

    `results` has the month's dailies that have a deal, and `today` always has all three.
    `unfinished` has your attempts of yesterday that can still be finished.
    A streak counts days in a row won on the day. A day breaks it only once it cannot be won.
    `medal` is this month's, and `medals` has every month in which you won a day, latest first.
    """

    month: str
    today: list[Daily]
    unfinished: list[Daily]
    results: list[Daily]
    days: list[Day]
    streak: int
    best_streak: int
    medal: MonthMedal
    medals: list[MonthMedal]
    next_at: datetime


def calendar_of(player_id: int | None, month: date | None = None) -> Calendar:
    now = timezone.now()
    today = now.date()
    first = (month or today).replace(day=1)
    whole_month = [first + offset * DAY for offset in range(monthrange(first.year, first.month)[1])]
    so_far = [day for day in whole_month if day <= today]
    wins = wins_of(player_id)
    dailies = _dailies_by_day(player_id, {*so_far, today - DAY, today}, wins)
    won = days_won(wins)
    medals = medals_by_month(won)
    streaks = _streaks_by_last_day({day for day, when in won.items() if when == "on_the_day"})
    yesterdays = dailies[today - DAY] if now < playable_at(today - DAY) else []
    unfinished = [each for each in yesterdays if each.status == "playing"]
    last_days = [today - back * DAY for back in range(3 if unfinished else 2)]
    return Calendar(
        month=first.isoformat()[:7],
        today=dailies[today],
        unfinished=unfinished,
        results=[each for day in so_far for each in dailies[day] if each.has_deal],
        days=[Day(day, won.get(day), dailies[day]) for day in so_far if dailies[day]],
        streak=next((streaks[day] for day in last_days if day in streaks), 0),
        best_streak=max(streaks.values(), default=0),
        medal=medals.get(first) or medal_for(first),
        medals=list(medals.values()),
        next_at=midnight(today + DAY),
    )


def has_dailies_before(day: date) -> bool:
    stored = Contest.objects.filter(kind=DAILY.key, opens_at__lt=midnight(day))
    return earliest_day() < day or stored.exists()


def finish_by(found: Calendar) -> datetime:
    """When yesterday's unfinished attempts run out of time."""
    return found.next_at - DAY + DAILY.grace


def _dailies_by_day(player_id: int | None, days: set[date], wins: Wins) -> dict[date, list[Daily]]:
    """Each day's dailies that have a deal, or can still be given one."""
    ids = {daily_id(day, key): (day, key) for day in days for key in RATED}
    with_deals = set(Contest.objects.filter(pk__in=ids).values_list("pk", flat=True))
    own = Entry.objects.filter(player=player_id, stands=True, contest__in=with_deals)
    entries = {entry.contest_id: entry for entry in own.select_related("game__result")}
    later = _latest_later_games(player_id, days)
    now, earliest = timezone.now(), earliest_day()
    found: dict[date, list[Daily]] = {day: [] for day in days}
    for pk, (day, key) in ids.items():
        if pk in with_deals or day >= earliest:
            entry = entries.get(pk)
            daily = Daily(
                id=pk,
                day=day,
                difficulty=key,
                status=status_of(entry) if entry else None,
                game=entry.game_id if entry else None,
                won=wins.get((day, key)),
                has_deal=pk in with_deals,
                playable=now >= playable_at(day),
                open_game=later.get((pk, "")),
                later_game=later.get((pk, "won")) or later.get((pk, "abandoned")),
                later_game_won=(pk, "won") in later,
            )
            found[day].append(daily)
    return found


def _latest_later_games(player_id: int | None, days: set[date]) -> dict[tuple[str, str], str]:
    """The id of the player's latest game from the calendar, for each daily's id and outcome."""
    kind = "daily", "difficulty", "outcome"
    games = later_games(player_id).filter(Q(counts=True) | Q(outcome=""), daily__in=days)
    age = Window(RowNumber(), partition_by=[F(each) for each in kind], order_by="-started_at")
    latest = games.annotate(age=age).filter(age=1).values_list(*kind, "game")
    return {(daily_id(day, key), outcome): game for day, key, outcome, game in latest}


def _streaks_by_last_day(days: set[date]) -> dict[date, int]:
    streaks: dict[date, int] = {}
    for day in sorted(days):
        streaks[day] = streaks.get(day - DAY, 0) + 1
    return streaks
