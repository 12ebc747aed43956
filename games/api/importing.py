"""Unranked games from a paste, a file, or a position of another game."""

from typing import Annotated

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Raw, Struct, convert, json
from msgspec.structs import asdict
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_id
from accounts.fair_use import limits
from games import storage
from games.domain.evolve import fold
from games.domain.state import Status
from games.errors import within
from games.jobs.side_process import aside
from games.play import importing
from games.play.drafts import Draft
from games.play.visibility import look_to_export
from games.rules.deals import parse_deal_number
from games.wire.imports import LARGEST_PASTE, read_import
from games.wire.states import BoardJson, FullGameState, full_game_state

# About one game, in characters and in events. Anything longer goes to the side process.
SHORT_TEXT, SHORT_GAME = 600, 200
LONGEST_TITLE_SHOWN = 200


class Import(Struct, forbid_unknown_fields=True):
    """Text as it was pasted. `board` or `solution` may hold a whole file, title and all."""

    deal: int | str | None = None
    board: str | None = None
    solution: str | None = None
    cells: Annotated[int, Meta(ge=0, le=4)] | None = None

    @property
    def is_large(self) -> bool:
        return len(self.board or "") + len(self.solution or "") > SHORT_TEXT


class Imported(FullGameState, tag="state"):
    """`reading` says under which convention the solution was read."""

    reading: str | None


class Preview(Struct):
    """What an import would make. `titles` are the lines that are neither cards nor moves."""

    deal: int | None
    layout: BoardJson
    titles: list[str]
    moves: int
    status: Status
    reading: str | None


class Branch(Struct, forbid_unknown_fields=True):
    """`version` is the game's when its line was read. By default, the line is today's."""

    moves: Annotated[int, Meta(ge=0)]
    version: Annotated[int, Meta(ge=1)] | None = None


class Imports(APIView):
    largest_body = LARGEST_PASTE

    @extend_schema(request=Import, responses={201: Imported})
    def post(self, request: Request) -> Response:
        """Start an unranked game from a deal or a board, and play the solution if there is one."""
        player, body = _admitted(request), convert(request.data, Import)
        return _made(player, *aside(_import, player, body, is_large=body.is_large))


class ImportPreviews(APIView):
    permission_classes = (AllowAny,)
    largest_body = LARGEST_PASTE

    @extend_schema(request=Import, responses=Preview)
    def post(self, request: Request) -> Response:
        """How an import would be read, or why it would be refused. Nothing is made."""
        body = convert(request.data, Import)
        return Response(aside(_preview, body, is_large=body.is_large))


class Branches(APIView):
    @extend_schema(request=Branch, responses={201: FullGameState})
    def post(self, request: Request, game_id: str) -> Response:
        """Play on, unranked, from the position after the first `moves` moves of a game's line."""
        player, body = _admitted(request), convert(request.data, Branch)
        latest = look_to_export(game_id, player).version
        start = game_id, min(body.version or latest, latest), body.moves
        return _made(player, *aside(_branch, player, *start, is_large=latest > SHORT_GAME))


def _admitted(request: Request) -> int:
    within(limits.IMPORTS, player_id(request))
    storage.require_room(player_id(request))
    return player_id(request)


def _made(player: int, events: int, answer: bytes) -> Response:
    storage.count_stored(player, storage.GAME + events * storage.SCRIPTED_EVENT)
    return Response(Raw(answer), 201)


def _read(body: Import) -> tuple[Draft, list[str], str | None]:
    number = None if body.deal in (None, "") else parse_deal_number(str(body.deal))
    return read_import([text for text in (body.board, body.solution) if text], number, body.cells)


def _preview(body: Import) -> Preview:
    draft, titles, reading = _read(body)
    state, layout = fold(draft.records), BoardJson(**draft.layout.as_json())
    shown = [title[:LONGEST_TITLE_SHOWN] for title in titles]
    return Preview(state.deal, layout, shown, state.moves, state.status, reading)


def _import(player: int, body: Import) -> tuple[int, bytes]:
    """Gives the number of events, and the answer as JSON, which crosses processes cheaply."""
    draft, _, reading = _read(body)
    opened = importing.import_draft(player, draft)
    state = full_game_state(opened.game_id, opened.state, yours=True)
    return state.version, json.encode(Imported(**asdict(state), reading=reading))


def _branch(player: int, game_id: str, version: int, moves: int) -> tuple[int, bytes]:
    opened = importing.branch(player, game_id, version, moves)
    return opened.state.version, json.encode(
        full_game_state(opened.game_id, opened.state, yours=True)
    )
