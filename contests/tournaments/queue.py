"""The queue in which requests to enter one tournament wait for the next shared transaction."""

import asyncio
from typing import TypeAlias

from accounts.fair_use import limits
from accounts.fair_use.callers import current_share, in_background
from contests.tournaments.drawing import draw_now
from contests.tournaments.entering import Answer, Asking, Undrawn, enter
from games import storage
from games.errors import TooFast, within
from games.play.game_cache import game_cache
from games.play.starting import OpenedGame, pause_current_games
from games.rules.errors import Refusal
from games.store.threads import slow_writing

# On SQLite, moves wait while a batch is written.
REQUESTS_A_BATCH = 25
# After a batch, requests gather for this long. One alone costs as much as ten more would add.
GATHERING_SECONDS = 0.025
# Processor time for a request that has its transaction to itself.
REQUEST_SECONDS = 0.004

Waiting: TypeAlias = list[tuple[Asking, asyncio.Future[Answer]]]

_queues: dict[tuple[asyncio.AbstractEventLoop, str], Waiting] = {}


async def join(tournament_id: str, player_id: int, nickname: str, reference: str) -> None:
    """Enters the player without dealing. Doing so again changes nothing."""
    await _ask(tournament_id, Asking(player_id, nickname, reference, wants_cards=False))
    storage.count_stored(player_id, storage.ENTRY)


async def attempt(tournament_id: str, player_id: int, nickname: str, reference: str) -> OpenedGame:
    """The player's unfinished deal, or else their next, whose clock starts now."""
    asking = Asking(player_id, nickname, reference, wants_cards=True)
    while isinstance(answer := await _ask(tournament_id, asking), Undrawn):
        await draw_now(*answer)
    if isinstance(answer, OpenedGame):
        storage.count_stored(player_id, storage.GAME + 2 * storage.ENTRY)
        return answer
    assert isinstance(answer, str)
    return OpenedGame(answer, (await game_cache().current(answer)).state, is_new=False)


async def _ask(tournament_id: str, asking: Asking) -> Answer:
    within(limits.ENTRIES, asking.player_id)
    try:
        storage.require_room(asking.player_id)
    except TooFast as refusal:
        asking = asking._replace(no_room=refusal)
    loop = asyncio.get_running_loop()
    if (loop, tournament_id) not in _queues:
        current_share().charge(REQUEST_SECONDS)
        _queues[loop, tournament_id] = []
        in_background(_drain(tournament_id))
    answered: asyncio.Future[Answer] = loop.create_future()
    _queues[loop, tournament_id].append((asking, answered))
    if isinstance(answer := await answered, Refusal):
        raise answer
    return answer


async def _drain(tournament_id: str) -> None:
    key = asyncio.get_running_loop(), tournament_id
    try:
        while batch := _take_batch(_queues[key]):
            await _answer(tournament_id, batch)
            if len(_queues[key]) < REQUESTS_A_BATCH:
                await asyncio.sleep(GATHERING_SECONDS)
    finally:
        del _queues[key]


def _take_batch(waiting: Waiting) -> Waiting:
    """Takes the oldest requests. A player's second one waits, so that it finds the first's game."""
    firsts = {each[0].player_id: each for each in reversed(waiting[:REQUESTS_A_BATCH])}
    batch = [each for each in waiting[:REQUESTS_A_BATCH] if firsts[each[0].player_id] is each]
    for each in batch:
        waiting.remove(each)
    return batch


async def _answer(tournament_id: str, batch: Waiting) -> None:
    try:
        answers = await slow_writing.run(enter, tournament_id, [asking for asking, _ in batch])
        paired = list(zip(batch, answers, strict=True))
        dealt_to = [each[0].player_id for each, got in paired if type(got) is OpenedGame]
        await pause_current_games(dealt_to)
    except Exception as error:
        for _, answered in batch:
            if not answered.cancelled():
                answered.set_exception(error)
    else:
        for (_, answered), answer in paired:
            if not answered.cancelled():
                answered.set_result(answer)
