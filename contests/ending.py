"""Ends an attempt on the server's behalf, by the same path as its player's commands."""

from contextlib import suppress

from django.db import IntegrityError

from games.domain.commands import Abandon, Expire
from games.domain.events import Forced
from games.play.from_threads import server_command_id
from games.play.game_cache import game_cache
from games.rules.errors import Refusal


async def end_attempt(game_id: str, *, stands: bool = True, why: Forced = "out_of_time") -> None:
    """Ends an attempt for that reason, or gives it up if an earlier one stands in its place."""
    with suppress(Refusal, IntegrityError):  # its player or another process got there first
        game, command_id = await game_cache().current(game_id), server_command_id()
        command = (
            Expire(id=command_id, why=why)
            if stands
            else Abandon(id=command_id, after=game.state.head)
        )
        await game.submit(game.owner_id, command)
