"""The route by which a device hands over what it played with no network."""

from typing import Any

from drf_spectacular.utils import extend_schema
from more_itertools import sliced
from msgspec import UNSET, UnsetType, convert
from msgspec.structs import asdict, replace
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_id
from games.domain.state import MOST_EVENTS
from games.domain.uploads import Upload
from games.play.uploading import RefusedCommand, take_upload
from games.wire.reading import TooLarge
from games.wire.states import FullGameState, full_game_state

LARGEST_UPLOAD = 2_000_000
COMMANDS_READ_AT_ONCE = 2000


class Uploaded(FullGameState, tag="state"):
    """`refused` names the command at which the upload stopped. Those before it are kept."""

    refused: RefusedCommand | UnsetType = UNSET


class Uploads(APIView):
    largest_body = LARGEST_UPLOAD

    @extend_schema(request=Upload, responses={200: Uploaded, 201: Uploaded})
    def post(self, request: Request, game_id: str) -> Response:
        """Play the commands that a device kept. With `dealt`, make the game if it is new (201)."""
        upload = _read(request.data)
        state, is_new, refused = take_upload(player_id(request), game_id, upload)
        fields = asdict(full_game_state(game_id, state, yours=True))
        return Response(Uploaded(**fields, refused=refused or UNSET), 201 if is_new else 200)


def _read(body: Any) -> Upload:
    """Converts a long list of commands in parts, since moves wait while `convert` runs."""
    commands = body.get("commands") if isinstance(body, dict) else None
    if not isinstance(commands, list) or len(commands) <= COMMANDS_READ_AT_ONCE:
        return convert(body, Upload)
    if len(commands) > MOST_EVENTS:
        raise TooLarge("too_large", f"An upload may have at most {MOST_EVENTS:,} commands.")
    parts = [
        convert(body | {"commands": some}, Upload)
        for some in sliced(commands, COMMANDS_READ_AT_ONCE)
    ]
    return replace(parts[0], commands=[each for part in parts for each in part.commands])
