"""`/ws/leaderboards/DIFFICULTY`: a board's first page, sent again whenever it changes."""

import asyncio
from contextlib import suppress
from typing import TypeAlias

from django.http import QueryDict

from accounts.fair_use import costs
from accounts.fair_use.callers import SERVER, in_background, serving
from games.realtime.socket import Socket, as_frame, thriftiest
from games.store.threads import reading
from games.wire.refusals import REFUSABLE
from leaderboard.boards import Board, Wins, chosen_board
from leaderboard.ranking import page

# Asking the database costs one small query a board, however many watch it, and it sees every
# cause of change in every process: wins, rulings, deletions and midnight.
REFRESH_SECONDS = 1

View: TypeAlias = tuple[Board, Wins]

_audiences: dict[View, set["BoardSocket"]] = {}
_followers: set[asyncio.Task[None]] = set()


class BoardSocket(Socket):
    _view: View | None = None
    shown = ""

    async def opened(self) -> None:
        query = QueryDict(self.scope["query_string"]).dict()
        view = chosen_board(self.scope["url_route"]["kwargs"]["difficulty"], query)
        self.shown = await reading.run(_first_page, view)
        await self.answer(self.shown)
        if view not in _audiences:
            _audiences[view] = set()
            _followers.add(follower := in_background(_follow(view)))
            follower.add_done_callback(_followers.discard)
        self._view = view
        _audiences[view].add(self)

    async def received(self, data: bytes) -> None:
        await self.answer(as_frame({"type": "pong"}))

    def closed(self) -> None:
        if self._view in _audiences:
            _audiences[self._view].discard(self)


def _first_page(view: View) -> str:
    return as_frame({"type": "leaderboard", "results": page(*view)[0]})


async def _follow(view: View) -> None:
    while _audiences[view]:
        share = thriftiest(_audiences[view])
        await asyncio.sleep(REFRESH_SECONDS)
        await share.turn(costs.SOCKETS.usual_seconds)
        # While the database is down, the last page stays up.
        with serving(SERVER, share), suppress(*REFUSABLE):
            frame = await reading.run(_first_page, view)
            for socket in _audiences[view]:
                if socket.shown != frame:
                    socket.shown = frame
                    socket.push(frame)
    del _audiences[view]
