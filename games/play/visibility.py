"""Who may see a game. Every page, endpoint and socket that shows one asks `check_may_see`."""

from functools import partial

from django.db.models import Q

from games import hooks
from games.domain.events import ATTEMPTS
from games.errors import Forbidden
from games.play.cached_game import CachedGame
from games.play.from_threads import on_the_loop
from games.play.game_cache import game_cache
from games.play.help_log import note_help
from games.store.threads import reading, slow_writing


def check_may_see(
    viewer_id: int | None,
    *,
    owner_id: int,
    is_private: bool,
    origin: str = "solo",
    outcome: str | None = None,
    contest_id: str | None = None,
) -> None:
    """Raises `Forbidden`. It reads the database only if the game is an attempt at a contest."""
    if viewer_id == owner_id:
        return
    if is_private:
        raise Forbidden("private_game", "This player keeps their games private.")
    if origin == "puzzle":
        raise Forbidden("private_game", "Only its player can see a try at a puzzle.")
    if origin == "ladder" and not outcome:
        raise Forbidden("game_not_over", "A ladder game is hidden until it is over.")
    if contest_id and not hooks.secrecy().is_revealed(contest_id, viewer_id):
        message = "This game is part of a contest, and is hidden for now. Its page says until when."
        raise Forbidden("contest_not_over", message)


def may_see(viewer_id: int | None, *, owner_id: int, is_private: bool) -> bool:
    """`check_may_see` as a yes or a no, for a row that links to a game or shows its board."""
    try:
        check_may_see(viewer_id, owner_id=owner_id, is_private=is_private)
    except Forbidden:
        return False
    return True


def shows_games(path_to_player: str) -> Q:
    """Filters a list to the rows of players who do not keep their games private."""
    return Q(**{f"{path_to_player}__private_games": False})


def seen_by_anyone(path_to_game: str = "") -> Q:
    """Filters a list to the games that `check_may_see` never refuses."""
    is_attempt = Q(**{f"{path_to_game}summary__origin__in": ATTEMPTS})
    return shows_games(f"{path_to_game}owner") & ~is_attempt


async def admit(game: CachedGame, viewer_id: int | None) -> None:
    """Lets a viewer see a game's moves, which counts as help with its deal if it is not theirs."""
    if viewer_id == game.owner_id:
        return
    policy = game.state.dealt.policy
    check = partial(check_may_see, viewer_id, owner_id=game.owner_id, is_private=game.is_private)
    if policy.contest_id:
        await reading.run(check, contest_id=policy.contest_id)
    else:
        check(origin=policy.origin, outcome=game.state.outcome)
    if viewer_id:
        await slow_writing.run(note_help, viewer_id, game.state.dealt.layout, game.id)


def look_at(game_id: str, viewer_id: int | None) -> CachedGame:
    """The game as it stands, if the viewer may see it."""

    async def look() -> CachedGame:
        game = await game_cache().current(game_id)
        await admit(game, viewer_id)
        return game

    return on_the_loop(look)


def look_to_export(game_id: str, viewer_id: int | None) -> CachedGame:
    """`look_at` for a file or a practice game. It refuses while a contest withholds the game."""
    game = look_at(game_id, viewer_id)
    if game.state.is_withheld:
        raise Forbidden("contest_not_over", "This game can be copied once its contest is over.")
    return game
