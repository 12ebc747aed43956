"""The dailies' ids and deals. A daily exists from midnight UTC, and its first entry stores it."""

import asyncio
import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from django.db import IntegrityError
from django.utils import timezone

from accounts.fair_use.callers import in_background
from contests.kinds import DAILY
from contests.models import Contest
from contests.seals import store_contest
from curation.fresh_deals import fresh_rated_deal
from games.domain.difficulties import DIFFICULTIES, RATED
from games.play.from_threads import on_the_loop

DAY = timedelta(days=1)

_drawing: dict[str, asyncio.Task[int]] = {}


def daily_id(day: date, difficulty: str) -> str:
    return f"daily-{day}-{difficulty}"


def day_and_difficulty(contest_id: str) -> tuple[date, str] | None:
    """The parts of a daily's id. None for any other text.

    >>> day_and_difficulty("daily-2027-01-03-relaxed")
    (datetime.date(2027, 1, 3), 'relaxed')
    >>> day_and_difficulty("daily-2027-02-30-relaxed"), day_and_difficulty("daily-2027-01-03-easy")
    (None, None)
    """
    parts = re.fullmatch(r"daily-([0-9]{4}-[0-9]{2}-[0-9]{2})-(.+)", contest_id)
    with suppress(ValueError):
        if parts and parts[2] in RATED:
            return date.fromisoformat(parts[1]), parts[2]
    return None


def is_daily_id(contest_id: str) -> bool:
    return contest_id.startswith("daily-")


def midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def planned_daily(day: date, difficulty: str) -> Contest:
    """A daily that is unsaved and has no deal yet."""
    return Contest(
        id=daily_id(day, difficulty),
        kind=DAILY.key,
        difficulty=difficulty,
        opens_at=midnight(day),
        closes_at=midnight(day) + DAILY.usually_open,
    )


def unentered_daily(contest_id: str) -> Contest | None:
    """Today's daily with this id, unsaved and with no deal yet. None for any other id."""
    parts = day_and_difficulty(contest_id)
    return planned_daily(*parts) if parts and parts[0] == timezone.now().date() else None


def with_deal(contest: Contest) -> Contest:
    """The contest, with a deal drawn if it had none. If two processes draw, the first wins."""
    if contest.deal:
        return contest

    async def draw() -> int:
        # Everyone who arrives at midnight waits for the same search.
        if contest.pk not in _drawing:
            search = fresh_rated_deal(DIFFICULTIES[contest.difficulty], contest.pk)
            _drawing[contest.pk] = in_background(search)
            _drawing[contest.pk].add_done_callback(lambda _: _drawing.pop(contest.pk))
        return await asyncio.shield(_drawing[contest.pk])

    contest.deal = on_the_loop(draw)
    with suppress(IntegrityError):
        store_contest(contest)
    return Contest.objects.get(pk=contest.pk)
