"""Making and finding contests."""

from datetime import datetime, timedelta
from functools import partial

from django.utils import timezone

from accounts.fair_use import limits
from contests.dailies.days import unentered_daily
from contests.kinds import KINDS
from contests.models import Contest
from curation.fresh_deals import fresh_rated_deal
from games import storage
from games.domain.difficulties import Difficulty
from games.errors import NotFound, within
from games.play.from_threads import on_the_loop
from games.play.winnable import winnable_deal
from games.rules.errors import BadInput
from games.solver.dealing import UNGUESSABLE_DEALS

LONGEST_OPEN = timedelta(days=366)


def contest_named(contest_id: str) -> Contest:
    """A tournament's deals are not found here, since they are entered only through it."""
    found = Contest.objects.filter(pk=contest_id, tournament=None).first()
    if contest := found or unentered_daily(contest_id):
        return contest
    raise NotFound("contest")


def plan_contest(
    host_id: int,
    kind: str,
    difficulty: Difficulty,
    number: int | None = None,
    closes_at: datetime | None = None,
    title: str = "",
) -> Contest:
    """A new contest, not yet saved, because drawing its deal is too slow for a transaction."""
    within(limits.CONTESTS, host_id)
    now, traits = timezone.now(), KINDS[kind]
    if closes_at and traits.has_lobby:
        raise BadInput("bad_request", "A race takes no `closes_at`: it ends with its last racer.")
    if closes_at and not now < closes_at <= now + LONGEST_OPEN:
        raise BadInput("bad_request", "The closing time must be in the future, and within a year.")
    storage.spend(host_id, storage.CONTEST)
    return Contest(
        kind=kind,
        title=title,
        difficulty=difficulty.key,
        deal=number or _draw(difficulty, host_id),
        deal_was_chosen=bool(number),
        host_id=host_id,
        opens_at=None if traits.has_lobby else now,
        closes_at=closes_at or now + traits.usually_open,
    )


def _draw(difficulty: Difficulty, host_id: int) -> int:
    if difficulty.rated:
        return on_the_loop(partial(fresh_rated_deal, difficulty, host_id))
    return winnable_deal(difficulty, host_id, UNGUESSABLE_DEALS)
