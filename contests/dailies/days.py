"""The dailies' ids and deals. A daily exists from midnight UTC, and its first entry stores it."""

import asyncio
from contextlib import suppress
from datetime import UTC, date, datetime, time

from django.db import IntegrityError
from django.utils import timezone

from accounts.fair_use.callers import in_background
from contests.kinds import DAILY
from contests.models import Contest
from contests.seals import store_contest
from curation.fresh_deals import fresh_rated_deal
from games.domain.difficulties import DIFFICULTIES, RATED
from games.play.from_threads import on_the_loop

_drawing: dict[str, asyncio.Task[int]] = {}


def daily_id(day: date, difficulty: str) -> str:
    return f"daily-{day}-{difficulty}"


def is_daily_id(contest_id: str) -> bool:
    return contest_id.startswith("daily-")


def midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def unentered_daily(contest_id: str) -> Contest | None:
    """Today's daily with this id, unsaved and with no deal yet. None for any other id."""
    today = timezone.now().date()
    for difficulty in RATED:
        if contest_id == daily_id(today, difficulty):
            return Contest(
                id=contest_id,
                kind=DAILY.key,
                difficulty=difficulty,
                opens_at=midnight(today),
                closes_at=midnight(today) + DAILY.usually_open,
            )
    return None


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
