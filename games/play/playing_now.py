"""The public games that are being played at this moment."""

from more_itertools import unique_everseen
from msgspec import Struct

from games import hooks
from games.domain.clock import LONGEST_GAP_MS
from games.errors import NotFound
from games.models import GameSummary, StoredEvent
from games.play.game_cache import game_cache
from games.play.visibility import shows_games
from games.store.threads import reading
from games.store.times import now_ms

LISTED = 20
# The latest events show who is playing. Reading so many costs the same on any size of table.
EVENTS_SEARCHED = 1000
# Games with more events are left out, since each listed game is read into memory.
LONGEST_LISTED = 2000


class GameOnShow(Struct):
    """A game in the list. `player` is null for a guest. Its board is left out, as that is help."""

    id: str
    player: str | None
    deal: int | None
    difficulty: str
    moves: int
    cards_home: int
    elapsed_ms: int


async def playing_now() -> list[GameOnShow]:
    games = []
    for game_id, player, version in await reading.run(_latest_played):
        try:
            game = await game_cache().cached(game_id)
            if game.version < version:
                await game.refresh()
        except NotFound:
            continue
        state = game.state
        figures = state.moves, sum(state.board.foundations), state.clock.elapsed_ms(now_ms())
        games.append(GameOnShow(game_id, player, state.deal, state.dealt.difficulty, *figures))
    # Sorted by progress, so that the list does not shuffle with every move.
    games.sort(key=lambda game: (-game.cards_home, game.id))
    return games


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
        shows_games("owner"), pk__in=versions, origin="solo", outcome="", uploaded_at=None
    ).exclude(deal__in=hooks.seals().sealed_deals())
    rows = public.order_by("owner__is_guest", "started_at")[:LISTED]
    return [
        (game_id, None if is_guest else name, versions[game_id])
        for game_id, name, is_guest in rows.values_list("pk", "owner__username", "owner__is_guest")
    ]
