"""`GET download`: all of a player's games, as one streamed file."""

from collections.abc import AsyncIterator

import msgspec
from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from more_itertools import chunked, constrained_batches
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.authentication import player_id
from games import hooks
from games.jobs.side_process import FEW_EVENTS, aside
from games.models import Game
from games.store import codec
from games.store.read import latest_versions, read_rows
from games.wire.exports import exported

GAMES_A_CHUNK = 50
# A piece of the file is about half a megabyte. One game is never split.
EVENTS_A_PIECE = 4000


class Download(APIView):
    @extend_schema(responses={(200, "application/jsonl"): OpenApiTypes.STR})
    def get(self, request: Request) -> StreamingHttpResponse:
        """All your games, oldest first, as JSON Lines: `{"id", "events"}`."""
        headers = {
            "Content-Disposition": 'attachment; filename="freecell-games.jsonl"',
            # Django would gzip each chunk as a file of its own, and clients stop after the first.
            "Content-Encoding": "identity",
        }
        lines = _lines(_game_ids_of(player_id(request)))
        return StreamingHttpResponse(lines, "application/jsonl", headers=headers)


async def _lines(game_ids: list[str]) -> AsyncIterator[bytes]:
    """The file in pieces. It is async, or Django would read it all into memory first."""
    for chunk in chunked(game_ids, GAMES_A_CHUNK):
        sizes = await sync_to_async(latest_versions)(chunk)
        present = [game_id for game_id in chunk if game_id in sizes]
        for some in constrained_batches(
            present, EVENTS_A_PIECE, get_len=sizes.__getitem__, strict=False
        ):
            is_large = len(game_ids) > GAMES_A_CHUNK or sum(sizes.values()) > FEW_EVENTS
            yield await sync_to_async(aside)(_as_lines, some, is_large=is_large)


def _as_lines(game_ids: tuple[str, ...]) -> bytes:
    streams = read_rows(game_ids)
    return msgspec.json.Encoder().encode_lines(
        exported(game_id, [codec.decode(row) for row in streams[game_id]])
        for game_id in game_ids
        if game_id in streams
    )


def _game_ids_of(player_id: int) -> list[str]:
    games = Game.objects.filter(owner=player_id).order_by("summary__started_at")
    withheld = hooks.secrecy().withheld_games_of(player_id)
    return [game_id for game_id in games.values_list("pk", flat=True) if game_id not in withheld]
