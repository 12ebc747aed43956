"""Takes in what a device played with no network. None of it is trusted: it is played again."""

import asyncio
import re
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from django.db import IntegrityError, transaction
from msgspec import UNSET, Struct
from msgspec.structs import replace

from accounts.fair_use import limits
from accounts.fair_use.callers import current_share
from games import hooks, storage
from games.domain.device_times import clock_error, fitted
from games.domain.difficulties import difficulty_named
from games.domain.events import Record
from games.domain.state import State
from games.domain.uploads import DeviceDeal, TimedCommand, TimedHint, Upload
from games.errors import Forbidden, NotFound, TooFast, Unavailable, within
from games.jobs import chores
from games.models import Chore, Game, GameSummary
from games.play.backlog import Backlog
from games.play.cached_game import CachedGame
from games.play.from_threads import current_game, on_the_loop
from games.play.help_log import record_dated_help
from games.rules.deals import parse_deal_number
from games.rules.errors import BadInput, Refusal
from games.store.append import create_game
from games.store.threads import write_between_moves
from games.store.times import as_datetime, now_ms


class RefusedCommand(Struct):
    id: str
    reason: str
    message: str


class Taken(NamedTuple):
    """A game after an upload, and the command at which the upload stopped, if any."""

    state: State
    is_new: bool
    refused: RefusedCommand | None


def take_upload(player_id: int, game_id: str, upload: Upload) -> Taken:
    """Safe to repeat, also at the same moment, and after it has failed partway."""
    within(limits.UPLOADS, player_id)
    if upload.account not in (None, player_id):
        raise Forbidden("other_player", "This game was kept for another account.")
    is_new = False
    if upload.dealt and _owner_of(game_id) is None:
        with suppress(IntegrityError):  # another request has just made it
            _create(player_id, game_id, upload.dealt, upload)
            is_new = True
    game = _own_game(player_id, game_id)
    dealt = game.state.dealt
    if upload.dealt and not (dealt.is_offline and dealt.deal == upload.dealt.deal):
        raise Refusal("id_taken", "Another of your games has this id.")
    # The help comes first, so that no win is stored without it, and no refusal hides it.
    times = _times_of(upload, game.state)
    _record_hints(game, upload, times)
    refused = on_the_loop(partial(_play, game, player_id, upload.commands, times))
    return Taken(game.state, is_new, refused)


def _owner_of(game_id: str) -> int | None:
    return Game.objects.filter(pk=game_id).values_list("owner", flat=True).first()


def _own_game(player_id: int, game_id: str) -> CachedGame:
    """Refuses another player's game in the same words as a game that does not exist."""
    # A guest's games reach the account a moment after signing in.
    guests = set(Chore.objects.filter(heir=player_id).values_list("player", flat=True))
    owner_id = _owner_of(game_id)
    if owner_id in guests:
        raise Unavailable("unavailable", "Your games are still being moved. Try again shortly.")
    if owner_id != player_id:
        raise NotFound("game of yours")
    return current_game(game_id)


def _create(player_id: int, game_id: str, asked: DeviceDeal, upload: Upload) -> None:
    if not re.fullmatch(r"[A-Za-z0-9]{12}", game_id):
        raise BadInput("bad_request", "A game’s id must be 12 letters and digits.")
    number, difficulty = parse_deal_number(asked.deal), difficulty_named(asked.difficulty)
    now = now_ms()
    dealt = replace(
        hooks.rated_deals().opening_as_rated(number, difficulty),
        by_number=asked.by_number or UNSET,
        uploaded_at=now,
    )
    error = clock_error(upload.sent_at, now)
    start = fitted([at + error for at in _device_times(asked.at, upload.commands)], now=now)[0]
    storage.spend(player_id, storage.GAME)
    create = partial(create_game, player_id, [Record(1, start, dealt)], game_id)
    tries = GameSummary.objects.filter(owner=player_id, layout=dealt.layout.fingerprint())
    if tries.filter(started_at__gte=as_datetime(start), uploaded_at=None).exists():
        # A game that was begun online later is no longer the first try.
        with transaction.atomic():
            create()
            chores.regrade([player_id])
    else:
        write_between_moves(create)


def _device_times(first: int, commands: list[TimedCommand]) -> list[int]:
    """`first`, and then each command's time. A command without one has the time before it."""
    times = [first]
    for command in commands:
        times.append(times[-1] if command.at is None else command.at)
    return times


def _times_of(upload: Upload, state: State) -> dict[str, int]:
    """The time to store for each command's id. It is empty if the server's clock is kept."""
    if not (state.dealt.is_offline and upload.commands):
        return {}
    now = now_ms()
    if upload.dealt:
        # The deal has been dated already, and its commands keep their distance from it.
        first, error = upload.dealt.at, state.started_at - upload.dealt.at
    else:
        error = clock_error(upload.sent_at, now)
        first = next((each.at for each in upload.commands if each.at is not None), now - error)
    corrected = [at + error for at in _device_times(first, upload.commands)]
    earliest = state.started_at if upload.dealt else state.clock.last_event_at
    times = fitted(corrected, now=now, earliest=earliest)[1:]
    return {command.id: at for command, at in zip(upload.commands, times, strict=True)}


def _record_hints(game: CachedGame, upload: Upload, times: dict[str, int]) -> None:
    """Records the first hint as help from when it was given, even if the game refuses it."""
    commands, state, now = upload.commands, game.state, now_ms()
    if not (hint := next((each for each in commands if isinstance(each, TimedHint)), None)):
        return
    at = times.get(hint.id, now)
    if not upload.dealt:
        if hint.at is not None:
            at = min(at, hint.at + clock_error(upload.sent_at, now))
        if any(each.id in game.command_ids for each in commands[commands.index(hint) :]):
            at = min(at, state.clock.last_event_at)  # the moves that followed the hint came sooner
    record_dated_help(game.owner_id, state.dealt.layout, max(at, state.started_at))


async def _play(
    game: CachedGame, player_id: int, commands: list[TimedCommand], times: dict[str, int]
) -> RefusedCommand | None:
    """Plays the commands a few at a time, so that other players' moves pass between them."""
    backlog = Backlog(commands, times)
    while True:
        try:
            if not await game.submit_some(player_id, backlog):
                return None
        except (TooFast, Unavailable, NotFound):
            raise
        except Refusal as refusal:
            return RefusedCommand(backlog.next_id, refusal.reason, refusal.message)
        await asyncio.sleep(0)  # commands that change nothing have waited for no commit
        await current_share().turn()
