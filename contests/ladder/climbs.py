"""Lists a player's climbs, and the games of one climb, to look back on."""

from datetime import datetime
from typing import Literal, TypeAlias

from django.db.models import Case, Q
from msgspec import Struct

from contests.ladder.streaks import withheld_wins
from contests.models import Rung
from games.errors import NotFound
from games.play.visibility import check_may_see
from leaderboard.grades import withholding
from leaderboard.ranking import ROWS_A_PAGE

# A climb is `cut_short` if signing in brought its player another that was at least as long.
ClimbStatus: TypeAlias = Literal["running", "lost", "cut_short"]


class Climb(Struct):
    """A run of ladder games. `wins` includes those that are `held` or `struck`."""

    id: str
    cells: int
    wins: int
    held: int
    struck: int
    status: ClimbStatus
    last_game: str
    last_dealt_at: datetime


class ClimbGame(Struct):
    """`outcome` is null while the game is open, and so are its deal and its figures."""

    rung: int
    game: str
    outcome: Literal["won", "abandoned"] | None
    deal: int | None
    moves: int | None
    finished_at: datetime | None
    forced: str | None
    withheld: Literal["held", "struck"] | None


class ClimbGames(Struct):
    """`player` is null for a guest. `games` are a page of them, latest first."""

    climb: Climb
    player: str | None
    yours: bool
    games: list[ClimbGame]
    has_more: bool


def climbs_of(player_id: int, cells: int, start: int = 0) -> tuple[list[Climb], bool]:
    """A page of the player's climbs, latest first, and whether there are more."""
    is_last = Q(is_latest=True) | Q(cut_short=True) | Q(game__summary__outcome="abandoned")
    last_rungs = Rung.objects.filter(is_last, player=player_id, cells=cells)
    ordered = last_rungs.select_related("game__summary").order_by("-is_latest", "-pk")
    climbs = _ending_with(list(ordered[start : start + ROWS_A_PAGE + 1]))
    return climbs[:ROWS_A_PAGE], len(climbs) > ROWS_A_PAGE


def games_of(climb_id: str, viewer_id: int | None, start: int = 0) -> ClimbGames:
    """Raises `Forbidden` if the player keeps their games private."""
    rungs = Rung.objects.filter(climb=climb_id).order_by("-number")
    if not (last := rungs.select_related("player", "game__summary").first()):
        raise NotFound("streak")
    player = last.player
    check_may_see(viewer_id, owner_id=player.pk, is_private=player.private_games)
    result = (f"game__result__{field}" for field in ("deal", "moves", "finished_at", "forced"))
    withheld = Case(*withholding("game__result__"))
    rows = rungs.values_list("number", "game", "game__summary__outcome", *result, withheld)
    games = [
        ClimbGame(number, game, outcome or None, deal, moves, at, forced or None, withheld)
        for number, game, outcome, deal, moves, at, forced, withheld in rows[
            start : start + ROWS_A_PAGE + 1
        ]
    ]
    name = None if player.is_guest else player.username
    has_more = len(games) > ROWS_A_PAGE
    [climb] = _ending_with([last])
    return ClimbGames(climb, name, player.pk == viewer_id, games[:ROWS_A_PAGE], has_more)


def _ending_with(last_rungs: list[Rung]) -> list[Climb]:
    withheld = withheld_wins(Rung.objects.filter(climb__in=[rung.climb for rung in last_rungs]))
    return [
        _climb(rung, withheld[rung.climb, "held"], withheld[rung.climb, "struck"])
        for rung in last_rungs
    ]


def _climb(rung: Rung, held: int, struck: int) -> Climb:
    summary = rung.game.summary
    status: ClimbStatus = "lost" if summary.outcome == "abandoned" else "running"
    wins = rung.number - (summary.outcome != "won")
    return Climb(
        rung.climb,
        rung.cells,
        wins,
        held,
        struck,
        "cut_short" if rung.cut_short else status,
        rung.game_id,
        summary.started_at,
    )
