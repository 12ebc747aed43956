"""Lets synchronous code, such as a view, use the same cached games as the sockets do."""

import secrets
from collections.abc import Awaitable, Callable
from typing import TypeVar

from asgiref.sync import async_to_sync
from django.db import connection

from accounts.fair_use import limits
from games.domain.commands import Command
from games.domain.state import State
from games.errors import within
from games.play.cached_game import CachedGame
from games.play.game_cache import game_cache

T = TypeVar("T")


def server_command_id() -> str:
    return f"server-{secrets.token_hex(6)}"


def on_the_loop(work: Callable[[], Awaitable[T]]) -> T:
    """Runs `work` on the event loop, and waits for its result."""
    # Requests that wait while holding pooled connections could starve the thread they wait for.
    if connection.vendor == "postgresql":
        connection.close()
    return async_to_sync(work)()


def current_game(game_id: str) -> CachedGame:
    async def read() -> CachedGame:
        return await game_cache().current(game_id)

    return on_the_loop(read)


def command_game(game_id: str, player_id: int, command: Command) -> State:
    within(limits.COMMANDS, player_id)

    async def submit() -> State:
        return await (await game_cache().cached(game_id)).submit(player_id, command)

    return on_the_loop(submit)
