"""Asking for a hint, following its search, and cancelling it."""

from drf_spectacular.utils import extend_schema
from msgspec import Struct, convert
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_id
from games.domain.commands import AskHint
from games.help import hints
from games.play.from_threads import on_the_loop, server_command_id
from games.play.game_cache import game_cache
from games.wire.hints import Hint, HintProgress, hint, hint_progress


class HintRequest(Struct, forbid_unknown_fields=True):
    deeper: bool = False
    verdict_only: bool = False


class Searches(Struct):
    results: list[HintProgress]


class Hints(APIView):
    @extend_schema(request=HintRequest, responses=Hint)
    def post(self, request: Request, game_id: str) -> Response:
        """Ask Curio, and wait for the answer. Each position is charged for once."""
        body = convert(request.data, HintRequest)
        asked = AskHint(id=server_command_id(), deeper=body.deeper, verdict_only=body.verdict_only)

        async def ask() -> Hint:
            return await hint(
                await hints.ask(await game_cache().cached(game_id), player_id(request), asked)
            )

        return Response(on_the_loop(ask))

    @extend_schema(responses=Searches)
    def get(self, request: Request, game_id: str) -> Response:
        """The progress of this game's searches."""

        async def look() -> Searches:
            searches = hints.searches_of(await game_cache().current(game_id), player_id(request))
            return Searches([hint_progress(search) for search in searches])

        return Response(on_the_loop(look))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, game_id: str) -> Response:
        """Cancel this game's searches. Their requests are answered with 409 `cancelled`."""

        async def cancel() -> None:
            game = await game_cache().current(game_id)
            game.check_owner(player_id(request))
            await game_cache().cancel_searches(game)

        on_the_loop(cancel)
        return Response(status=204)
