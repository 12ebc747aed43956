"""The dailies that a player has won, and the medal that each month's wins earn.

Medals are never stored. They are counted from the games' summaries, which follow from the events.
"""

from calendar import monthrange
from collections import Counter
from datetime import date
from typing import Literal, TypeAlias

from msgspec import Struct

from contests.dailies.days import day_and_difficulty
from contests.dailies.past import later_games
from contests.kinds import DAILY
from contests.models import Entry

Medal: TypeAlias = Literal["bronze", "silver", "gold", "perfect"]
WhenWon: TypeAlias = Literal["on_the_day", "later"]
# When each daily was won, by its day and difficulty.
Wins: TypeAlias = dict[tuple[date, str], WhenWon]

# The days that each medal takes. The last medal, `perfect`, takes every day of the month.
DAYS_NEEDED: dict[Medal, int] = {"bronze": 5, "silver": 15, "gold": 25}


class MonthMedal(Struct):
    """A month's medal. `days_won` includes the `days_won_later`.

    `next` is the next medal, and `next_at` the days won that it takes. Both are null at `perfect`.
    """

    month: str
    days: int
    days_won: int
    days_won_later: int
    medal: Medal | None
    next: Medal | None
    next_at: int | None


def wins_of(player_id: int | None) -> Wins:
    later = later_games(player_id).filter(outcome="won").values_list("daily", "difficulty")
    wins: Wins = {(day, difficulty): "later" for day, difficulty in later.distinct() if day}
    entries = Entry.objects.filter(player=player_id, contest__kind=DAILY.key)
    won = entries.filter(game__summary__outcome="won").values_list("contest", "stands")
    for contest_id, stands in won:
        # An attempt that signing in displaced was a second try, so it counts as a later win.
        if (daily := day_and_difficulty(contest_id)) and (stands or daily not in wins):
            wins[daily] = "on_the_day" if stands else "later"
    return wins


def days_won(wins: Wins) -> dict[date, WhenWon]:
    """When each day was won. Any one of its dailies wins it."""
    on_the_day = {day: when for (day, _), when in wins.items() if when == "on_the_day"}
    return {day: on_the_day.get(day, "later") for day, _ in wins}


def medals_by_month(days: dict[date, WhenWon]) -> dict[date, MonthMedal]:
    """Every month with a day won, by its first day, latest first."""
    won = Counter(day.replace(day=1) for day in days)
    later = Counter(day.replace(day=1) for day, when in days.items() if when == "later")
    return {first: medal_for(first, won[first], later[first]) for first in sorted(won)[::-1]}


def medal_for(first: date, won: int = 0, won_later: int = 0) -> MonthMedal:
    """The medal for winning that many days of the month that begins on `first`."""
    length = monthrange(first.year, first.month)[1]
    needs: dict[Medal, int] = {**DAYS_NEEDED, "perfect": length}
    earned = [medal for medal, needed in needs.items() if won >= needed]
    ahead = next((medal for medal in needs if medal not in earned), None)
    return MonthMedal(
        month=first.isoformat()[:7],
        days=length,
        days_won=won,
        days_won_later=won_later,
        medal=earned[-1] if earned else None,
        next=ahead,
        next_at=needs[ahead] if ahead else None,
    )
