"""The public games and races that are being played at this moment."""

from datetime import datetime, timedelta

from django.db.models import Count, Q
from django.utils import timezone
from more_itertools import unique_everseen
from msgspec import Struct

from games.domain.clock import LONGEST_GAP_MS
from games.models import Contest, GameSummary, StoredEvent
from games.services.contests.seals import of_a_sealed_deal
from games.services.errors import NotFound
from games.services.hub import hub
from games.store.threads import reading
from games.store.times import now_ms

LISTED = 20
# The end of the event table says who is playing, at a cost that does not grow with it.
EVENTS_SEARCHED = 1000
# In events. Whoever asks for the list has its games read into memory.
LONGEST_LISTED = 2000
RACES_LISTED_FOR = timedelta(minutes=30)


class GameOnShow(Struct):
    """`player` is null for a guest. There is no board, since seeing one counts as help."""

    id: str
    player: str | None
    deal: int | None
    difficulty: str
    moves: int
    cards_home: int
    elapsed_ms: int


class RaceOnShow(Struct):
    id: str
    difficulty: str
    racers: int
    started_at: datetime


class PlayingNow(Struct):
    games: list[GameOnShow]
    races: list[RaceOnShow]


async def playing_now() -> PlayingNow:
    games = []
    for game_id, player, version in await reading.run(_latest_played):
        try:
            game = await hub().cached(game_id)
            if game.version < version:
                await game.refresh()
        except NotFound:
            continue
        state = game.state
        figures = state.moves, sum(state.board.foundations), state.clock.elapsed_ms(now_ms())
        games.append(GameOnShow(game_id, player, state.deal, state.dealt.difficulty, *figures))
    # By progress, so that the list does not shuffle with every move.
    games.sort(key=lambda game: (-game.cards_home, game.id))
    return PlayingNow(games, await reading.run(_races))


def _latest_played() -> list[tuple[str, str | None, int]]:
    """Each game's id, player and version."""
    events = StoredEvent.objects.order_by("-pk").values_list("game", "type", "at", "seq")
    since = now_ms() - LONGEST_GAP_MS
    versions = {
        game_id: seq
        for game_id, kind, at, seq in unique_everseen(events[:EVENTS_SEARCHED], lambda row: row[0])
        if at > since and seq <= LONGEST_LISTED and kind not in ("dealt", "paused")
    }
    public = GameSummary.objects.filter(
        pk__in=versions, origin="solo", outcome="", owner__private_games=False
    ).exclude(of_a_sealed_deal())
    rows = public.order_by("owner__is_guest", "started_at")[:LISTED]
    return [
        (game_id, None if is_guest else name, versions[game_id])
        for game_id, name, is_guest in rows.values_list("pk", "owner__username", "owner__is_guest")
    ]


def _races() -> list[RaceOnShow]:
    """A race with a private player in it is seen by its link alone."""
    now = timezone.now()
    started = Contest.objects.filter(
        kind=Contest.Kind.RACE, opens_at__range=(now - RACES_LISTED_FOR, now)
    )
    races = started.annotate(
        racers=Count("entries"),
        racing=Count("entries", filter=Q(entries__game__summary__outcome="")),
        private=Count("entries", filter=Q(entries__player__private_games=True)),
    ).filter(racing__gt=0, private=0)
    return [
        RaceOnShow(race.pk, race.difficulty, race.racers, race.opens_at or now)
        for race in races.order_by("-opens_at")[:LISTED]
    ]
