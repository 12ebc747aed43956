"""Starting, replacing and resuming games."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeAlias

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from more_itertools import unique_everseen
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from accounts.fair_use import limits
from games import hooks, storage
from games.domain.commands import Abandon, Pause
from games.domain.difficulties import DIFFICULTIES, EASY, Difficulty
from games.domain.events import ATTEMPTS, Dealt, Record
from games.domain.state import State
from games.errors import within
from games.models import GameSummary, StoredEvent
from games.play.cached_game import CachedGame
from games.play.from_threads import command_game, current_game, on_the_loop, server_command_id
from games.play.game_cache import game_cache
from games.play.winnable import winnable_deal
from games.rules.errors import Refusal
from games.store.append import create_game
from games.store.threads import reading, write_between_moves
from games.store.times import now_ms

# The head at which the caller last saw the game that they give up. If unset, any head will do.
SeenHead: TypeAlias = str | UnsetType | None


class OpenedGame(NamedTuple):
    """The game that a player was given, and whether it was dealt just now."""

    game_id: str
    state: State
    is_new: bool


def open_games(*player_ids: int) -> QuerySet[GameSummary]:
    """The players' unfinished games, latest played first. Pausing does not count as playing."""
    events = StoredEvent.objects.filter(game=OuterRef("game")).exclude(type="paused")
    last_played = Subquery(events.order_by("-seq").values("at")[:1])
    games = GameSummary.objects.filter(owner__in=player_ids, outcome="")
    return games.order_by(last_played.desc(), "-started_at")


def new_game(
    player_id: int,
    difficulty: Difficulty,
    number: int | None,
    replaces: str | None = None,
    after: SeenHead = UNSET,
) -> OpenedGame:
    _admit_game(player_id)
    draw = hooks.rated_deals().next_deal if difficulty.rated else winnable_deal
    dealt = hooks.rated_deals().opening_as_rated(number or draw(difficulty, player_id), difficulty)
    if number:
        dealt = replace(dealt, by_number=True)
    if not replaces:
        return _deal(player_id, dealt)
    # A number that the player has already begun in another tab is taken up, and not dealt again.
    begun = open_solo_games(player_id).filter(origin="solo", difficulty=dealt.difficulty)
    waiting = _to_go_on_with(begun.filter(deal=number).exclude(pk=replaces)) if number else None
    return _replace(player_id, current_game(replaces), dealt, after, waiting)


def restart(player_id: int, game_id: str, after: SeenHead = UNSET) -> OpenedGame:
    _admit_game(player_id)
    game = current_game(game_id)
    game.check_owner(player_id)
    dealt = game.state.dealt
    difficulty = DIFFICULTIES[dealt.difficulty]
    if dealt.policy.puzzle:
        raise Refusal("no_assistance", "A puzzle has no Restart. Once it is over, try it again.")
    if dealt.policy.contest and not game.state.shown_deal:
        raise Refusal(
            "no_assistance", "This deal has one attempt, and no Restart until it is over."
        )
    # An attempt becomes a solo game, and a rated deal's collection may have been retired since.
    is_rated_again = dealt.policy.contest or (difficulty.rated and game.state.had_move)
    if (number := game.state.shown_deal) and is_rated_again and not dealt.daily:
        dealt = replace(
            hooks.rated_deals().opening_as_rated(number, difficulty), layout=dealt.layout
        )
    return _replace(player_id, game, dealt, after)


def resume_or_deal(player_id: int, difficulty: Difficulty, number: int | None) -> OpenedGame:
    """The game that a page should open: the player's open one, of this deal if one is named.

    If they have none, it deals one.
    """
    games = open_solo_games(player_id)
    if number:
        keys = difficulty.key, hooks.rated_deals().opening_as_rated(number, difficulty).difficulty
        wanted = _to_go_on_with(games.filter(origin="solo", deal=number, difficulty__in=keys))
        if wanted != games.first():
            set_aside(player_id)
    else:
        # A past daily is reached through the calendar, and does not take over the table.
        wanted = _to_go_on_with(games.filter(daily=None))
    if wanted:
        return _resumed(wanted)
    if difficulty.rated and not number and not hooks.rated_deals().published_deals(difficulty):
        difficulty = EASY
    return new_game(player_id, difficulty, number)


def set_aside(player_id: int) -> None:
    """Pauses the player's current game, so that its clock stops while they play another."""
    on_the_loop(partial(pause_current_games, [player_id]))


async def pause_current_games(player_ids: list[int]) -> None:
    async def pause(game_id: str, owner_id: int) -> None:
        with suppress(Refusal):  # it ended meanwhile
            game = await game_cache().current(game_id)
            await game.submit(owner_id, Pause(id=server_command_id()))

    if player_ids:
        running = await reading.run(_current_games_not_paused, player_ids)
        await asyncio.gather(*(pause(game_id, owner_id) for game_id, owner_id in running))


def _current_games_not_paused(player_ids: list[int]) -> list[tuple[str, int]]:
    """The id and the owner of each player's latest played solo game, unless it is paused."""
    events = StoredEvent.objects.filter(game=OuterRef("game")).order_by("-seq")
    games = open_solo_games(*player_ids).values_list(
        "game", "owner", Subquery(events.values("type")[:1])
    )
    current = unique_everseen(games, key=lambda row: row[1])
    return [(game, owner) for game, owner, last_event in current if last_event != "paused"]


def _to_go_on_with(games: QuerySet[GameSummary]) -> GameSummary | None:
    """The latest played game that has a move. If none has, the latest of the others."""
    moves = StoredEvent.objects.filter(game=OuterRef("game"), type="moved")
    return games.filter(Exists(moves)).first() or games.first()


def _admit_game(player_id: int) -> None:
    """Checks the limits. It comes first, so that a refusal never costs the current game."""
    within(limits.GAMES, player_id)
    storage.require_room(player_id)


def open_solo_games(*player_ids: int) -> QuerySet[GameSummary]:
    """Open games without attempts, which are reached through their contests or the ladder."""
    return open_games(*player_ids).exclude(origin__in=ATTEMPTS)


def _replace(
    player_id: int,
    game: CachedGame,
    dealt: Dealt,
    after: SeenHead,
    waiting: GameSummary | None = None,
) -> OpenedGame:
    game.check_owner(player_id)
    while not (state := game.state).outcome:
        if after is not UNSET and after != state.head:
            raise Refusal("stale", "The game has been played on since, so it was not given up.")
        if _terms(dealt) == _terms(state.dealt) and not state.had_move:
            # The game is kept. With a new clock, a player could study the deal for free.
            return OpenedGame(game.id, state, is_new=False)
        try:
            command_game(game.id, player_id, Abandon(id=server_command_id(), after=state.head))
            break
        except Refusal as refusal:
            if refusal.reason not in ("stale", "game_over"):
                raise
            game = current_game(game.id)
    return _resumed(waiting) if waiting else _deal(player_id, dealt)


def _resumed(waiting: GameSummary) -> OpenedGame:
    return OpenedGame(waiting.game_id, current_game(waiting.game_id).state, is_new=False)


def _terms(dealt: Dealt) -> tuple[object, ...]:
    return dealt.layout, dealt.difficulty, dealt.policy.origin


def _deal(player_id: int, dealt: Dealt) -> OpenedGame:
    # The setting is stored in the event, so a rebuild judges the game as it was played.
    policy = replace(dealt.policy, holds_fast_wins=settings.RATE_LIMITS_ON)
    records = [Record(1, now_ms(), replace(dealt, policy=policy, made_at=UNSET, uploaded_at=UNSET))]
    storage.count_stored(player_id, storage.GAME)
    game, state = write_between_moves(partial(create_game, player_id, records))
    return OpenedGame(game.id, state, is_new=True)
