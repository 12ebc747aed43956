from typing import Annotated

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Raw, Struct, convert, json
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import limits
from accounts.authentication import player_id
from games.formats.understanding import understand
from games.rules.board import Board
from games.rules.deals import parse_deal_number
from games.rules.errors import BadInput
from games.services import importing, storage
from games.services.errors import within
from games.services.side_process import aside
from games.services.watching import look_to_export
from games.wire.exports import is_export, read_export
from games.wire.states import FullGameState, full_game_state

# In characters and in moves: about one game. Anything longer goes to the side process.
SHORT_TEXT, SHORT_LINE = 600, 200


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
        player, body = _admitted(request), convert(request.data, Import)
        is_large = len(body.board or "") + len(body.solution or "") > SHORT_TEXT
        return _made(player, *aside(_import, player, body, is_large=is_large))


class Branches(APIView):
    @extend_schema(request=Branch, responses={201: FullGameState})
    def post(self, request: Request, game_id: str) -> Response:
        """Play on, unranked, from the position after the first `moves` moves of a game's line."""
        player, moves = _admitted(request), convert(request.data, Branch).moves
        state = look_to_export(game_id, player).state
        if moves > state.moves:
            raise BadInput("bad_request", f"That game has only {state.moves:,} moves.")
        start = state.deal, state.dealt.layout, [step.text for step in state.steps[:moves]]
        return _made(player, *aside(_branch, player, *start, is_large=moves > SHORT_LINE))


def _admitted(request: Request) -> int:
    within(limits.IMPORTS, player_id(request))
    storage.require_room(player_id(request))
    return player_id(request)


def _made(player: int, events: int, answer: bytes) -> Response:
    storage.count_stored(player, storage.GAME + events * storage.SCRIPTED_EVENT)
    return Response(Raw(answer), 201)


def _import(player: int, body: Import) -> tuple[int, bytes]:
    """Gives the number of events, and the answer as JSON, which crosses processes cheaply."""
    texts = [text for text in (body.board, body.solution) if text]
    if len(texts) == 1 and is_export(texts[0]):
        seat, reading = importing.import_script(player, *read_export(texts[0])), None
    else:
        number = None if body.deal in (None, "") else parse_deal_number(str(body.deal))
        pasted = understand(texts, number, body.cells)
        seat = importing.import_paste(player, pasted)
        reading = pasted.reading.description if pasted.reading.moves else None
    state = full_game_state(seat.game_id, seat.state, yours=True)
    return state.version, json.encode(Imported(**asdict(state), reading=reading))


def _branch(player: int, number: int | None, layout: Board, line: list[str]) -> tuple[int, bytes]:
    seat = importing.branch(player, number, layout, line)
    return seat.state.version, json.encode(full_game_state(seat.game_id, seat.state, yours=True))
