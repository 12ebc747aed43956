import asyncio

from asgiref.sync import async_to_sync
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator

from accounts.preferences import change_preferences
from freecell_site.socket_routes import socket_routes
from games.realtime import doorkeeper, game_socket
from games.store.threads import reading
from tests.support.games import StoredGame


def test_a_watcher_who_arrives_as_the_player_goes_private_is_closed(store, monkeypatch):
    game, admit, is_first = StoredGame(), game_socket.admit, [True]
    monkeypatch.setattr(doorkeeper, "_task", None)

    async def admit_slowly(*arguments):
        await admit(*arguments)
        if is_first:
            is_first.clear()
            await reading.run(change_preferences, game.player.pk, {"private_games": True})
            await asyncio.sleep(3 * doorkeeper.CHECK_SECONDS)

    monkeypatch.setattr(game_socket, "admit", admit_slowly)

    @async_to_sync
    async def frames():
        socket = WebsocketCommunicator(URLRouter(socket_routes), f"/ws/games/{game.id}")
        await socket.connect()
        found = [await socket.receive_json_from(timeout=5) for _ in range(2)]
        await socket.disconnect()
        return found

    assert frames()[-1]["reason"] == "private_game"
