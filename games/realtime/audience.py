"""Everyone on this process who has one game open."""

from games.realtime.socket import Socket, as_frame
from games.services.live import LiveGame
from games.wire.states import game_state

_audiences: dict[LiveGame, set[Socket]] = {}


def join(game: LiveGame, socket: Socket) -> None:
    sockets = _audiences.setdefault(game, set())
    sockets.add(socket)

    def push_state(source: object) -> None:
        # The sender of the command gets the state as its answer instead.
        if others := [other for other in sockets if other is not source]:
            frame = as_frame(game_state(game.id, game.state))
            for other in others:
                other.push(frame)

    game.on_change = push_state


def leave(game: LiveGame, socket: Socket) -> None:
    sockets = _audiences.get(game, set())
    sockets.discard(socket)
    if not sockets:
        _audiences.pop(game, None)
        game.on_change = None
