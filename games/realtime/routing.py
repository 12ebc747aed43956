from typing import Any

from django.urls import path, re_path

from games.realtime.game_socket import GameSocket
from games.realtime.socket import Socket

socket_routes: list[Any] = [
    path("ws/games/<slug:game_id>", GameSocket.as_asgi()),
    re_path("", Socket.as_asgi()),
]
