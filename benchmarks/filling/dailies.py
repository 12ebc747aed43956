"""Today's daily, which every account has entered, and smaller ones on the days before it."""

import random
from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone

from benchmarks.filling import bulk
from benchmarks.filling.streams import Copy, Press, moves
from contests.dailies.days import daily_id, midnight
from contests.kinds import DAILY
from contests.models import Contest, Entry
from contests.phases import deadline_of
from curation.starter_collections import starter_deals
from games.domain.commands import Abandon
from games.domain.decide import contest_opening
from games.domain.difficulties import RELAXED
from games.domain.events import Terms
from games.store.times import as_ms, now_ms

EARLIER_DAYS = 60
SLOWEST_TICK_MS = 6000

seeded = random.Random(1)


def store_dailies(press: Press, regular: int, accounts: list[int]) -> Iterator[int]:
    """Gives the number of events in each. The regular has entered them all."""
    for age, solved in enumerate(starter_deals(RELAXED.key)[: EARLIER_DAYS + 1]):
        day = timezone.now().date() - timedelta(days=age)
        contest = Contest.objects.create(
            id=daily_id(day, RELAXED.key),
            kind=DAILY.key,
            difficulty=RELAXED.key,
            deal=solved.number,
            opens_at=midnight(day),
            closes_at=midnight(day + timedelta(days=1)),
        )
        terms = Terms(contest.pk, solved.number, as_ms(deadline_of(contest)))
        dealt = contest_opening(terms, RELAXED, holds_fast_wins=True)
        line = moves(solved.line.split())
        won = press.pattern(dealt, line)
        gave_up = press.pattern(dealt, [*line[:20], Abandon(id="abandon")])
        opens = as_ms(midnight(day))
        last_start = min(now_ms(), as_ms(contest.closes_at)) - len(line) * SLOWEST_TICK_MS
        others = seeded.sample(accounts, len(accounts) // 100) if age else accounts
        copies = [
            Copy(
                won if player == regular or seeded.random() < 0.75 else gave_up,
                player,
                seeded.randint(opens, max(opens, last_start)),
                seeded.randint(800, SLOWEST_TICK_MS),
            )
            for player in [regular, *others]
        ]
        entries = (
            {"contest_id": contest.pk, "player_id": copy.owner_id, "game_id": game_id}
            for copy, game_id in zip(copies, press.store(copies), strict=True)
        )
        bulk.insert(Entry, entries)
        yield sum(copy.pattern.state.version for copy in copies)
