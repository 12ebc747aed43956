"""The route by which a device hands over what it played with no network."""

from drf_spectacular.utils import extend_schema
from msgspec import UNSET, UnsetType, convert
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_id
from games.domain.uploads import Upload
from games.play.uploading import RefusedCommand, take_upload
from games.wire.states import FullGameState, full_game_state

LARGEST_UPLOAD = 2_000_000


class Uploaded(FullGameState, tag="state"):
    """`refused` names the command at which the upload stopped. Those before it are kept."""

    refused: RefusedCommand | UnsetType = UNSET


class Uploads(APIView):
    largest_body = LARGEST_UPLOAD

    @extend_schema(request=Upload, responses={200: Uploaded, 201: Uploaded})
    def post(self, request: Request, game_id: str) -> Response:
        """Play the commands that a device kept. With `dealt`, make the game if it is new (201)."""
        upload = convert(request.data, Upload)
        state, is_new, refused = take_upload(player_id(request), game_id, upload)
        fields = asdict(full_game_state(game_id, state, yours=True))
        return Response(Uploaded(**fields, refused=refused or UNSET), 201 if is_new else 200)
