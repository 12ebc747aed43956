"""Everyone on this process who has one game open."""

from games.play.cached_game import CachedGame
from games.realtime.socket import Socket, as_frame
from games.wire.states import game_state


class _Audience:
    def __init__(self, game: CachedGame) -> None:
        self.game = game
        self.sockets: set[Socket] = set()

    def push_state(self, source: object) -> None:
        # The sender of the command gets the state as its answer instead.
        if others := [socket for socket in self.sockets if socket is not source]:
            frame = as_frame(game_state(self.game.id, self.game.state))
            for other in others:
                other.push(frame)


_audiences: dict[CachedGame, _Audience] = {}


def join(game: CachedGame, socket: Socket) -> None:
    if game not in _audiences:
        _audiences[game] = _Audience(game)
        game.listeners.add(_audiences[game].push_state)
    _audiences[game].sockets.add(socket)


def leave(game: CachedGame, socket: Socket) -> None:
    if audience := _audiences.get(game):
        audience.sockets.discard(socket)
        if not audience.sockets:
            del _audiences[game]
            game.listeners.discard(audience.push_state)
