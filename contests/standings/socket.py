"""`/ws/contests/ID`: a page of a contest's standings, sent again whenever it changes.

A process reads a changed contest once for all its viewers. It learns of changes by counting rows
in the database, so it sees those of other processes too.
"""

import time
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple, Self

from django.db.models import Case, Func, IntegerField, OuterRef, QuerySet, Subquery, When
from django.http import QueryDict
from django.utils import timezone
from msgspec import convert
from msgspec.structs import asdict

from contests.hosting import contest_named
from contests.kinds import LONGEST_GRACE
from contests.models import Contest, Entry
from contests.phases import NO_SHOW_AFTER, deadline_of
from contests.standings.summaries import SharedStandings
from games.errors import NotFound
from games.realtime import doorkeeper
from games.realtime.socket import as_frame
from games.realtime.topics import Subscriber, TimedTopic
from games.store.threads import reading
from leaderboard.api import Paging
from leaderboard.models import Result

# A page is read at most this often, however fast people finish or viewers arrive.
SOONEST_SECONDS = 0.3
# It is read at least this often, to find what no count shows: a ruling, a ban or a new name.
LATEST_SECONDS = 10
# Other players' moves get a turn each time that this many viewers have been sent a frame.
VIEWERS_A_TURN, REST_SECONDS = 10, 0.001
# The memory of a full page, which its viewers share.
PAGE_BYTES = 150_000


class Asked(Paging):
    """The socket's query. With `rows=false`, the frames list nobody."""

    rows: bool = True


class Page(NamedTuple):
    contest_id: str
    start: int | None


class StandingsSocket(Subscriber):
    topic: "StandingsTopic | None" = None

    async def opened(self) -> None:
        asked = convert(QueryDict(self.scope["query_string"]).dict(), Asked, strict=False)
        contest = await reading.run(contest_named, self.scope["url_route"]["kwargs"]["contest_id"])
        page = Page(contest.pk, asked.start if asked.rows else None)
        # The next reading brings the first frame, so that a crowd that arrives together shares it.
        self.subscribe(StandingsTopic(page), shown=None).is_stale = True

    async def received(self, data: bytes) -> None:
        await self.answer(as_frame({"type": "pong"}))

    def pinned_size(self) -> int:
        return PAGE_BYTES // max(len(self.topic.subscribers), 1) if self.topic else 0

    async def check_access(self) -> None:
        if self.topic and self.topic.is_gone:
            raise NotFound("contest")
        await super().check_access()


class StandingsTopic(TimedTopic[Page]):
    """One page of one contest's standings. Each viewer's frame has their own row."""

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.is_stale, self.is_gone = True, False
        self._shared: SharedStandings | None = None
        self._viewer_ids: set[int | None] = set()  # those for whom `_shared` was read
        self._contents: dict[int | None, dict[str, object]] = {}
        self._counts: tuple[Any, ...] | None = None
        self._next_phase_at: datetime | None = None
        self._read_at = -SOONEST_SECONDS

    def opened(self) -> None:
        super().opened()
        doorkeeper.let_in(self)

    def closed(self) -> None:
        doorkeeper.forget(self)

    def concerns(self) -> set[int | None]:
        return self._shared.players() if self._shared else set()

    async def close_if_denied(self) -> None:
        """The doorkeeper calls this when a listed player may have gone private, or been deleted."""
        self.is_stale = True

    @classmethod
    async def worth_refreshing(cls, due: Sequence[Self]) -> Iterable[Self]:
        counts = await reading.run(_counts, {topic.subject.contest_id for topic in due})
        return [topic for topic in due if topic._is_due(counts.get(topic.subject.contest_id))]

    def _is_due(self, counts: tuple[Any, ...] | None) -> bool:
        age = time.monotonic() - self._read_at
        is_new_phase = bool(self._next_phase_at and timezone.now() >= self._next_phase_at)
        self.is_stale |= counts != self._counts or is_new_phase or age > LATEST_SECONDS
        self._counts = counts
        return self.is_stale and age >= SOONEST_SECONDS

    async def refresh(self) -> None:
        sockets, began = list(self.subscribers), timezone.now()
        viewer_ids = {each.player_id for each in sockets}
        self.is_stale, self._read_at = False, time.monotonic()
        try:
            shared = await reading.run(_read, self.subject, viewer_ids)
        except NotFound:  # a daily that nobody entered is gone at midnight
            self.is_gone = True
            for socket in sockets:
                await socket.close_if_denied()
            return
        except Exception:
            self.is_stale = True
            raise
        self._next_phase_at = _next_phase(shared.contest, after=began)
        self._shared, self._viewer_ids, self._contents = shared, viewer_ids, {}
        await self.publish_in_slices(VIEWERS_A_TURN, REST_SECONDS)

    def view_of(self, socket: StandingsSocket) -> int | None:
        return socket.player_id

    def content(self, view: int | None) -> object:
        """None for a viewer who came during the reading. They are sent nothing until the next."""
        if self._shared and view in self._viewer_ids and view not in self._contents:
            # `now` is left out, so that the passing of time does not count as a change.
            self._contents[view] = asdict(self._shared.as_seen_by(view)) | {"now": None}
        return self._contents.get(view)

    def message(self, content: dict[str, object]) -> object:
        return {"type": "standings", **content, "now": timezone.now()}


def _read(page: Page, viewer_ids: set[int | None]) -> SharedStandings:
    return SharedStandings(contest_named(page.contest_id), viewer_ids, "", page.start)


def _counts(contest_ids: Iterable[str]) -> dict[str, tuple[Any, ...]]:
    """Some figures for each stored contest, which change with every entry, finish and close."""
    long_ago = timezone.now() - 2 * LONGEST_GRACE

    def count(rows: QuerySet[Any]) -> Case:
        counted = rows.values(count=Func(template="COUNT(*)", output_field=IntegerField()))
        return Case(When(closes_at__gt=long_ago, then=Subquery(counted)))

    entries = Entry.objects.filter(contest=OuterRef("pk"))
    # SQLite uses the partial index only if the query repeats its condition.
    results = Result.with_contests.filter(contest=OuterRef("pk"), contest__gt="")
    contests = Contest.objects.filter(pk__in=contest_ids)
    rows = contests.values_list("pk", "revision", count(entries), count(results))
    return {row[0]: row for row in rows}


def _next_phase(contest: Contest, after: datetime) -> datetime | None:
    """The next moment at which the clock alone may change a contest's status, or lift its seal."""
    moments = [contest.closes_at, deadline_of(contest)]
    if contest.opens_at:
        moments += [contest.opens_at, contest.opens_at + NO_SHOW_AFTER]
    return min((each for each in moments if each > after), default=None)
