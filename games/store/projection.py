"""Projectors: the derived tables that are written in a game's first and last commits.

The setting `GAME_PROJECTORS` lists them, so that other apps can add their own.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from typing import ClassVar, TypeAlias

from django.conf import settings
from django.db.models import Model
from django.utils.module_loading import import_string

from games.domain.state import State
from games.models import Game
from games.store import rows
from games.store.following import enqueue

# Games, each with the state that its events lead to.
Folded: TypeAlias = Sequence[tuple[Game, State]]


class Projector(ABC):
    """Keeps a table that has at most one row a game, with the game as its key."""

    model: ClassVar[type[Model]]

    @abstractmethod
    def row(self, game: Game, state: State) -> Model | None:
        """Returns the game's row, if it has one. It is asked only when a game begins or ends."""

    def write(self, folded: Folded) -> None:
        rows.insert([row for game, state in folded if (row := self.row(game, state))], "replace")

    def wrong(self, folded: Folded) -> set[str]:
        """Finds the games whose stored row is not what their events give."""
        columns = self._columns()
        rows = self.model._default_manager.filter(pk__in=[game.id for game, _ in folded])
        stored = {row[0]: row[1:] for row in rows.values_list("pk", *columns)}
        values_of = attrgetter(*columns)
        wanted = ((game.id, self.row(game, state)) for game, state in folded)
        return {pk for pk, row in wanted if stored.get(pk) != (values_of(row) if row else None)}

    def rewrite(self, folded: Folded) -> None:
        self.model._default_manager.filter(pk__in=[game.id for game, _ in folded]).delete()
        self.write(folded)

    def hand_over(self, game_ids: Sequence[str], owner_id: int) -> None:
        """Follows a change of the games' owner, if the table repeats it."""
        if "owner_id" in self._columns():
            self.model._default_manager.filter(pk__in=game_ids).update(owner=owner_id)

    def _columns(self) -> list[str]:
        return [field.attname for field in self.model._meta.fields if not field.primary_key]


@cache
def projectors() -> list[Projector]:
    return [import_string(path)() for path in settings.GAME_PROJECTORS]


def project(folded: Folded) -> None:
    """Writes every projector's rows, and queues the games that have ended for the followers."""
    for projector in projectors():
        projector.write(folded)
    if ended := [(game, state) for game, state in folded if state.outcome]:
        ended.sort(key=lambda each: each[1].clock.last_event_at)
        enqueue([game for game, _ in ended])
