"""What `games` asks of the apps above it. The settings name whoever answers."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import Any, Protocol, cast

from django.conf import settings
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from games.domain.difficulties import Difficulty
from games.domain.events import Dealt
from games.rules.board import Board


class Secrecy(Protocol):
    """Says which games stay hidden, so that contests are fair."""

    def withholds(self, contest_id: str) -> bool:
        """Whether the number and the exports of an attempt are kept even from its player."""

    def withheld_games_of(self, player_id: int) -> set[str | None]: ...

    def is_revealed(self, contest_id: str, viewer_id: int | None) -> bool:
        """Whether the viewer may see other players' attempts."""


class Attempts(Protocol):
    def contest_kinds(self, game_ids: Sequence[str]) -> dict[str | None, str]:
        """The kind of contest that each of these games is an attempt at."""


class Seals(Protocol):
    """Says which deals the solver must keep quiet about. Each refusal is a `Forbidden`."""

    def refuse_if_sealed(self, dealt: Dealt) -> None: ...

    def refuse_sealed_number(self, number: int) -> None: ...

    def sealed_deals(self) -> QuerySet[Any, Any]:
        """The numbers, as a subquery."""


class RatedDeals(Protocol):
    """Says where New Deal draws from at a rated difficulty."""

    def published_deals(self, difficulty: Difficulty) -> list[int]: ...

    def next_deal(self, difficulty: Difficulty, player_id: int) -> int: ...

    def opening_as_rated(self, number: int, difficulty: Difficulty) -> Dealt:
        """The first event of a game of that deal, which may turn out to be unrated."""

    def par_line(self, dealt: Dealt) -> list[str] | None:
        """The win whose length players have been shown as par, if the deal has one."""


class Skills(Protocol):
    def is_demoted(self, game_id: str) -> bool:
        """Whether a try that was dealt as rated is no longer a step of its player's skill."""


class PlayerRows(Protocol):
    """Another app's rows about players. Both methods work in `games.store.pieces`."""

    def handing_over(self, guest_id: int, account_id: int) -> Iterator[float]: ...

    def purging(self, player_ids: Sequence[int]) -> Iterator[float]: ...


def refuse_during_attempt(player_id: int, board: Board) -> None:
    """Raises `Forbidden` if the position comes from one that the player must win without help."""
    for guard in _attempt_guards():
        guard(player_id, board)


@cache
def _attempt_guards() -> list[Callable[[int, Board], None]]:
    return [import_string(path) for path in settings.ATTEMPT_GUARDS]


@cache
def secrecy() -> Secrecy:
    return cast(Secrecy, import_module(settings.GAME_HOOKS["secrecy"]))


@cache
def attempts() -> Attempts:
    return cast(Attempts, import_module(settings.GAME_HOOKS["attempts"]))


@cache
def seals() -> Seals:
    return cast(Seals, import_module(settings.GAME_HOOKS["seals"]))


@cache
def rated_deals() -> RatedDeals:
    return cast(RatedDeals, import_module(settings.GAME_HOOKS["rated_deals"]))


@cache
def skills() -> Skills:
    return cast(Skills, import_module(settings.GAME_HOOKS["skills"]))


@cache
def player_rows() -> list[PlayerRows]:
    return [cast(PlayerRows, import_module(name)) for name in settings.PLAYER_ROWS]
