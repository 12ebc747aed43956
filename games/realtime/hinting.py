"""Sends a hint's progress and result, while the socket goes on answering moves."""

import asyncio
from contextlib import suppress

from games.help.hints import Search
from games.realtime.socket import Socket, as_frame
from games.wire.hints import hint, hint_progress
from games.wire.refusals import REFUSABLE

PROGRESS_SECONDS = 0.25


async def report(socket: Socket, search: Search) -> None:
    searching = asyncio.create_task(hint(search))
    with suppress(OSError):  # the client has gone
        try:
            while not (await asyncio.wait([searching], timeout=PROGRESS_SECONDS))[0]:
                await socket.answer(as_frame(hint_progress(search)))
            await socket.answer(as_frame(searching.result()))
        except REFUSABLE as error:
            await socket.refuse(error, search.id)
        finally:
            searching.cancel()
