from typing import Annotated

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct, convert
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import limits
from accounts.authentication import player_id
from games.api.starting import seated
from games.rules.deals import parse_deal_number
from games.services import importing
from games.services.errors import within
from games.wire.exports import is_export, read_export
from games.wire.states import FullGameState, full_game_state


class Import(Struct, forbid_unknown_fields=True):
    """Text as it was pasted. `board` or `solution` may hold a whole file, title and all."""

    deal: int | str | None = None
    board: str | None = None
    solution: str | None = None
    cells: Annotated[int, Meta(ge=0, le=4)] | None = None


class Imported(FullGameState, tag="state"):
    """`reading` says under which convention the solution was read."""

    reading: str | None


class Branch(Struct, forbid_unknown_fields=True):
    moves: Annotated[int, Meta(ge=0)]


class Imports(APIView):
    # Freecell Solver prints about 300 bytes a move when it shows the boards.
    largest_body = 2_000_000

    @extend_schema(request=Import, responses={201: Imported})
    def post(self, request: Request) -> Response:
        """Start an unranked game from a deal or a board, and play the solution if there is one."""
        within(limits.IMPORTS, player_id(request))
        body = convert(request.data, Import)
        texts = [text for text in (body.board, body.solution) if text]
        if len(texts) == 1 and is_export(texts[0]):
            seat, reading = (
                importing.import_script(player_id(request), *read_export(texts[0])),
                None,
            )
        else:
            number = None if body.deal in (None, "") else parse_deal_number(str(body.deal))
            seat, reading = importing.import_paste(player_id(request), number, texts, body.cells)
        state = full_game_state(seat.game_id, seat.state, yours=True)
        return Response(Imported(**asdict(state), reading=reading), 201)


class Branches(APIView):
    @extend_schema(request=Branch, responses={201: FullGameState})
    def post(self, request: Request, game_id: str) -> Response:
        """Play on, unranked, from the position after the first `moves` moves of a game's line."""
        within(limits.IMPORTS, player_id(request))
        return seated(
            importing.branch(player_id(request), game_id, convert(request.data, Branch).moves)
        )
