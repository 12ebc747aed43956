"""Derived tables. The settings list their projectors, so other apps can add theirs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import ClassVar, TypeAlias

from django.conf import settings
from django.db.models import Model
from django.utils.module_loading import import_string

from accounts.models import User
from games.domain.state import State
from games.models import Game

Folded: TypeAlias = Sequence[tuple[Game, State]]


class Projector(ABC):
    """Keeps a table that has at most one row a game, with the game as its key."""

    model: ClassVar[type[Model]]

    @abstractmethod
    def row(self, game: Game, state: State) -> Model | None:
        """It may change only when the game begins or ends: nothing is projected in between."""

    def write(self, folded: Folded) -> None:
        rows = [row for game, state in folded if (row := self.row(game, state))]
        self.model._default_manager.bulk_create(
            rows, update_conflicts=True, unique_fields=["game"], update_fields=self._columns()
        )

    def wrong(self, folded: Folded) -> set[str]:
        """The games whose stored row is not what their events give."""
        stored = self.model._default_manager.in_bulk([game.id for game, _ in folded])
        return {
            game.id
            for game, state in folded
            if self._values(stored.get(game.id)) != self._values(self.row(game, state))
        }

    def rewrite(self, folded: Folded) -> None:
        self.model._default_manager.filter(pk__in=[game.id for game, _ in folded]).delete()
        self.write(folded)

    def _columns(self) -> list[str]:
        return [field.attname for field in self.model._meta.fields if not field.primary_key]

    def _values(self, row: Model | None) -> list[object] | None:
        return [getattr(row, column) for column in self._columns()] if row else None


class PlayerProjector(ABC):
    """Keeps a table that follows from all of a player's games. Callers hold `lock_players`."""

    model: ClassVar[type[Model]]

    @abstractmethod
    def extend(self, ended: Folded) -> None:
        """Takes in games that have just ended, at a cost that does not grow with the others."""

    @abstractmethod
    def wrong(self, players: Sequence[User]) -> set[int]: ...

    @abstractmethod
    def mending(self, player_ids: Sequence[int]) -> Iterator[float]:
        """Puts their rows right in `pieces`, which take the lock themselves, while they play on."""

    @abstractmethod
    def audit_totals(self, *, repair: bool) -> list[str]:
        """What is wrong with any sums over all players."""


@cache
def projectors() -> list[Projector]:
    return [import_string(path)() for path in settings.GAME_PROJECTORS]


@cache
def player_projectors() -> list[PlayerProjector]:
    return [import_string(path)() for path in settings.PLAYER_PROJECTORS]


def project(folded: Folded) -> None:
    for projector in projectors():
        projector.write(folded)
    ended = [(game, state) for game, state in folded if state.outcome]
    # Guests are on no board, and their games are taken in whole when they sign in.
    accounts = {player.pk for player in lock_players({game.owner_id for game, _ in ended})}
    if theirs := [(game, state) for game, state in ended if game.owner_id in accounts]:
        for player_projector in player_projectors():
            player_projector.extend(theirs)


def regrading(player_ids: Sequence[int]) -> Iterator[float]:
    """Puts those players' rows right, in pieces, after a change to a source other than events."""
    for projector in player_projectors():
        yield from projector.mending(player_ids)


def lock_games(game_ids: Iterable[str]) -> list[Game]:
    """Whoever writes a game's derived rows holds this first. Moves do not wait for it."""
    return list(Game.objects.filter(pk__in=game_ids).order_by("pk").select_for_update(no_key=True))


def lock_players(player_ids: Iterable[int]) -> list[User]:
    """The accounts among them. Always taken after any lock on games."""
    accounts = User.objects.filter(pk__in=player_ids, is_guest=False).only("pk")
    return list(accounts.order_by("pk").select_for_update(no_key=True))
