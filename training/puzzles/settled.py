"""The leaderboard of settled skills, and the follower that keeps it."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from django.db.models import QuerySet
from msgspec import Struct

from accounts.models import User
from games.models import EndedGame
from games.store.following import Follower
from games.store.locks import lock_players
from games.store.pieces import piece
from games.store.prepared import prepared
from leaderboard.best_wins import bring_up_to_date
from leaderboard.ranking import ROWS_A_PAGE
from training.models import PuzzleGame, SettledSkill
from training.puzzles.skills import counted_outcomes, estimate_of, is_settled

# The skill, the deviation and the count of puzzles in a row of `SettledSkill`.
Figures: TypeAlias = tuple[float, float, int]
_FIGURES = "skill", "deviation", "puzzles"


class SkillRow(Struct):
    rank: int
    player: str
    skill: int
    deviation: int
    puzzles: int
    profile: bool


def skills_page(start: int, reader_id: int | None) -> tuple[list[SkillRow], bool, SkillRow | None]:
    """The rows that follow the first `start`, whether there are more, and the reader's own."""
    bring_up_to_date(reader_id)
    ranked = SettledSkill.objects.order_by("-skill", "player")
    named = ranked.values_list("player__username", "player__private_games", *_FIGURES)
    found = named.filter(pk__in=ranked.values("pk")[start : start + ROWS_A_PAGE + 1])
    rows = [_row(rank, *each) for rank, each in enumerate(found, start + 1)]
    own = None
    for name, is_private, skill, *others in named.filter(pk=reader_id) if reader_id else ():
        tied = ranked.filter(skill=skill, player__lt=reader_id).count()
        rank = 1 + ranked.filter(skill__gt=skill).count() + tied
        own = _row(rank, name, is_private, skill, *others)
    return rows[:ROWS_A_PAGE], len(rows) > ROWS_A_PAGE, own


def _row(rank: int, name: str, is_private: bool, *figures: float) -> SkillRow:
    skill, deviation, puzzles = map(round, figures)
    return SkillRow(rank, name, skill, deviation, puzzles, profile=not is_private)


class SettledSkills(Follower):
    model = SettledSkill

    def take_in(self, game_ids: list[str]) -> None:
        for [player_id] in set(_players_of(game_ids)):
            _store(player_id)

    def wrong(self, players: Sequence[User]) -> set[int]:
        rows = SettledSkill.objects.filter(pk__in=players).values_list("pk", *_FIGURES)
        stored = {player_id: tuple(figures) for player_id, *figures in rows}
        tries = PuzzleGame.objects.filter(player__in=players, counts=True)
        solvers = {*stored, *tries.values_list("player", flat=True).distinct()}
        differing = {each for each in solvers if stored.get(each) != _wanted(each)}
        queued = tries.filter(game__in=EndedGame.objects.values("game"))
        return differing - set(queued.values_list("player", flat=True))

    def mending(self, player_ids: Sequence[int]) -> Iterator[float]:
        listed = SettledSkill.objects.filter(pk__in=player_ids).values_list("pk")
        solvers = PuzzleGame.objects.filter(player__in=player_ids).values_list("player")
        for [player_id] in listed.union(solvers):
            yield piece(_mend, player_id)

    def audit_totals(self, *, repair: bool) -> list[str]:
        return []


@prepared
def _players_of(game_ids: list[str]) -> QuerySet[Any, Any]:
    return PuzzleGame.objects.filter(game__in=game_ids, counts=True).values_list("player")


def _wanted(player_id: int) -> Figures | None:
    estimate, puzzles = estimate_of(player_id), counted_outcomes(player_id).count()
    listed = User.objects.filter(pk=player_id, is_guest=False, ban=None)
    if is_settled(estimate, puzzles) and listed.exists():
        return estimate.value, estimate.deviation, puzzles
    return None


def _mend(player_id: int) -> None:
    lock_players([player_id])
    _store(player_id)


def _store(player_id: int) -> None:
    if figures := _wanted(player_id):
        SettledSkill(player_id=player_id, **dict(zip(_FIGURES, figures, strict=True))).save()
    else:
        SettledSkill.objects.filter(pk=player_id).delete()
