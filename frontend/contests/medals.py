"""The months' medals, ready for the Daily page and the profile."""

from datetime import date

from django.utils import timezone

from contests.dailies.medals import (
    DAYS_NEEDED,
    MonthMedal,
    days_won,
    medal_for,
    medals_by_month,
    wins_of,
)

LETTERS = {"bronze": "B", "silver": "S", "gold": "G", "perfect": "★"}


def medals_context(shown: MonthMedal, months: list[MonthMedal]) -> dict[str, object]:
    """`shown` is the month whose progress is drawn. The list has only the months with a medal."""
    return {
        "month_medal": _described(shown),
        "medals": [_described(each) for each in months if each.medal],
        "days_needed": DAYS_NEEDED,
    }


def profile_medals(player_id: int) -> dict[str, object]:
    """The context of the profile's panel. It is empty for a player who has won no daily."""
    if not (months := medals_by_month(days_won(wins_of(player_id)))):
        return {}
    first = timezone.now().date().replace(day=1)
    return medals_context(months.get(first) or medal_for(first), list(months.values()))


def _described(month: MonthMedal) -> dict[str, object]:
    return {
        "figures": month,
        "first": date.fromisoformat(f"{month.month}-01"),
        "letter": LETTERS.get(month.medal or "", ""),
        "days_to_next": month.next_at and month.next_at - month.days_won,
    }
