from collections.abc import AsyncIterator

import msgspec
from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from more_itertools import chunked
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.authentication import player_id
from games.services.players import game_ids_of
from games.store import codec
from games.store.read import read_rows
from games.wire.exports import exported

GAMES_A_CHUNK = 50


class Download(APIView):
    @extend_schema(responses={(200, "application/jsonl"): OpenApiTypes.STR})
    def get(self, request: Request) -> StreamingHttpResponse:
        """All your games, oldest first, as JSON Lines: `{"id", "events"}`."""
        chunks = chunked(game_ids_of(player_id(request)), GAMES_A_CHUNK)

        # Async, or Django would read it all into memory before sending any.
        async def lines() -> AsyncIterator[bytes]:
            for game_ids in chunks:
                yield await sync_to_async(_as_lines)(game_ids)

        headers = {
            "Content-Disposition": 'attachment; filename="freecell-games.jsonl"',
            # Django would gzip each chunk as a file of its own, and clients stop after the first.
            "Content-Encoding": "identity",
        }
        return StreamingHttpResponse(lines(), "application/jsonl", headers=headers)


def _as_lines(game_ids: list[str]) -> bytes:
    streams = read_rows(game_ids)
    return msgspec.json.Encoder().encode_lines(
        exported(game_id, [codec.decode(row) for row in streams[game_id]])
        for game_id in game_ids
        if game_id in streams
    )
