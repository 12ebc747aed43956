"""Reads a player's own finished games."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Literal, TypeAlias

from django.db.models import Case
from msgspec import Meta, Struct, convert

from games.domain.difficulties import RATED, difficulty_named
from games.rules.deals import parse_deal_number
from leaderboard.grades import Grade, graded, withholding
from leaderboard.listing import Status
from leaderboard.models import Result

GAMES_A_PAGE = 25

Outcome: TypeAlias = Literal["won", "lost"]


class PastGame(Struct):
    """`clean`, `first` and `listing` describe a win: for a loss they are false, false and null.

    `withheld` says that a win is held or struck, even while `listing` says `banned`.
    """

    game: str
    difficulty: str
    deal: int | None
    won: bool
    moves: int
    elapsed_ms: int
    score: int | None
    undos: int
    hints: int
    finished_at: datetime
    clean: bool
    first: bool
    listing: Status | None
    withheld: Literal["held", "struck"] | None
    offline: bool


class Selection(Struct, frozen=True):
    difficulty: str | None = None
    outcome: Outcome | None = None
    deal: int | None = None
    start: Annotated[int, Meta(ge=0, lt=2**31)] = 0


def chosen_games(query: Mapping[str, str]) -> Selection:
    """Reads the history's filters from a query string. An empty value means no filter."""
    asked: dict[str, object] = {name: value.lower() for name, value in query.items() if value}
    if "difficulty" in asked:
        asked["difficulty"] = difficulty_named(query["difficulty"]).key
    if "deal" in asked:
        asked["deal"] = parse_deal_number(query["deal"])
    return convert(asked, Selection, strict=False)


def history_of(player_id: int, selection: Selection) -> tuple[list[PastGame], bool]:
    """Returns one page of games, newest first, and whether there are more."""
    results = Result.objects.filter(owner=player_id).order_by("-finished_at", "-pk")
    if selection.difficulty:
        results = results.filter(difficulty=selection.difficulty)
    if selection.outcome:
        results = results.filter(won=selection.outcome == "won")
    if selection.deal:
        results = results.filter(deal=selection.deal)
    # Grading is the costly part, so the page is found first.
    chosen = results.values("pk")[selection.start : selection.start + GAMES_A_PAGE + 1]
    rows = graded(Result.objects.filter(pk__in=chosen)).order_by("-finished_at", "-pk")
    games = [
        PastGame(
            *(row.pk, row.difficulty, row.deal, row.won, row.moves, row.elapsed_ms),
            *(row.score, row.undos, row.hints, row.finished_at),
            clean=row.won and row.grade >= Grade.clean,
            first=row.won and row.grade >= Grade.first,
            listing=row.listing if row.won else None,
            withheld=row.withheld if row.won else None,
            offline=row.uploaded_at is not None,
        )
        for row in rows.annotate(withheld=Case(*withholding()))
    ]
    return games[:GAMES_A_PAGE], len(games) > GAMES_A_PAGE


def latest_wins(player_id: int, difficulty: str, count: int) -> list[Result]:
    """Returns the player's last `count` wins at a difficulty, oldest first."""
    wins = Result.objects.filter(owner=player_id, difficulty=difficulty, won=True)
    return list(wins.order_by("-finished_at", "-pk")[:count])[::-1]


def rated_deals_won(player_id: int) -> set[tuple[str, int | None]]:
    """Returns the difficulty and number of each rated deal that the player has won."""
    wins = Result.objects.filter(owner=player_id, difficulty__in=RATED, won=True)
    return set(wins.values_list("difficulty", "deal").distinct())
