"""`/ws/races/ID`: the race, sent again whenever it changes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from django.utils import timezone
from msgspec.structs import replace

from accounts.fair_use.callers import current_share
from contests.models import Contest
from contests.races.progress import Race, RaceSnapshot, snapshot_of
from games.play.game_cache import game_cache
from games.realtime.socket import as_frame
from games.realtime.topics import Subscriber, TimedTopic
from games.store.threads import reading
from games.store.times import now_ms


class RaceSocket(Subscriber):
    topic: "RaceTopic | None" = None
    sees_boards = False

    async def opened(self) -> None:
        game_cache().follow_other_processes()
        snapshot = await snapshot_of(self.scope["url_route"]["kwargs"]["contest_id"])
        self.sees_boards = await snapshot.admits_to_boards(self.player_id)
        race = snapshot.as_seen_by(self.player_id, boards=self.sees_boards, now=now_ms())
        await self.answer(as_frame(race))
        self.subscribe(RaceTopic(snapshot), shown=_without_clock(race)).to_admit.add(self)

    async def received(self, data: bytes) -> None:
        await self.answer(as_frame({"type": "pong", "now_ms": now_ms()}))

    def pinned_size(self) -> int:
        return sum(game.size for game in self.topic.snapshot.games.values()) if self.topic else 0

    def concerns(self) -> set[int | None]:
        racers = self.topic.snapshot.entrants if self.topic else []
        return {self.player_id, *(racer.player_id for racer in racers)}

    async def check_access(self) -> None:
        if self.topic:
            self.topic.is_stale = True  # a racer may have gone private, or been deleted
        await super().check_access()


class RaceView(NamedTuple):
    """What decides how a race looks to a socket. All spectators share the `viewer_id` None."""

    viewer_id: int | None
    has_boards: bool


class RaceTopic(TimedTopic[str]):
    """One race. Its entries are read again when they change, and its games are held in memory."""

    def __init__(self, snapshot: RaceSnapshot) -> None:
        super().__init__(snapshot.contest.pk)
        self.snapshot = snapshot
        self.is_stale = True
        # The sockets whose right to see the boards is checked at the next refresh.
        self.to_admit: set[RaceSocket] = set()

    @classmethod
    async def worth_refreshing(cls, due: Sequence[Self]) -> Iterable[Self]:
        """One query finds the changes to every race, whichever process made them."""
        revisions = await reading.run(_revisions, [topic.subject for topic in due])
        found = [topic for topic in due if topic.subject in revisions]
        for topic in found:
            topic.is_stale |= revisions[topic.subject] != topic.snapshot.contest.revision
        return [topic for topic in found if not topic._is_quiet_lobby()]

    def _is_quiet_lobby(self) -> bool:
        race = self.snapshot.contest
        is_lobby = not race.opens_at and timezone.now() < race.closes_at
        return is_lobby and not self.is_stale and not self.to_admit

    async def refresh(self) -> None:
        if self.is_stale:
            await self._read_again()
        for socket in list(self.to_admit):
            if socket in self.subscribers:
                await current_share().turn()
                if not socket.sees_boards:
                    socket.sees_boards = await self.snapshot.admits_to_boards(socket.player_id)
            self.to_admit.discard(socket)

    def view_of(self, socket: RaceSocket) -> RaceView:
        viewer_id = socket.player_id if socket.player_id in self.snapshot.participants else None
        return RaceView(viewer_id, socket.sees_boards and not self.snapshot.is_racing(viewer_id))

    def content(self, view: RaceView) -> Race:
        race = self.snapshot.as_seen_by(view.viewer_id, boards=view.has_boards, now=now_ms())
        return _without_clock(race)

    def message(self, content: Race) -> Race:
        return replace(content, now_ms=now_ms())

    def closed(self) -> None:
        self._stop_listening()

    async def _read_again(self) -> None:
        self.is_stale = False
        try:
            snapshot = await snapshot_of(self.subject)
        except Exception:
            self.is_stale = True
            raise
        self._stop_listening()
        self.snapshot = snapshot
        for game in snapshot.games.values():
            game.listeners.add(self._note_change)
        self._note_change(None)
        # The start, or a racer's own finish, may let a socket see the boards.
        self.to_admit.update(self.subscribers)

    def _note_change(self, source: object) -> None:
        self.is_stale |= self.snapshot.has_news()

    def _stop_listening(self) -> None:
        for game in self.snapshot.games.values():
            game.listeners.discard(self._note_change)


def _without_clock(race: Race) -> Race:
    """The race with `now_ms` blanked, so that the passing of time does not count as a change."""
    return replace(race, now_ms=0)


def _revisions(race_ids: Iterable[str]) -> dict[str, int]:
    return dict(Contest.objects.filter(pk__in=race_ids).values_list("pk", "revision"))
