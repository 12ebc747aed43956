"""Tells a player whether their win is on the leaderboards, at what rank, and why."""

from typing import Literal, TypeAlias

from msgspec import Struct

from games.domain.difficulties import DIFFICULTIES
from leaderboard.definitions import Leaderboard, Metric, Wins, metrics_of
from leaderboard.grades import Grade
from leaderboard.models import Result
from leaderboard.ranking import own_rows

Status: TypeAlias = Literal["listed", "guest", "held", "struck", "banned", "offline"]

WHY_NOT = {
    "guest": "Sign in, and this win joins the leaderboards with the rest of your games.",
    "held": "This win was so fast that it waits for a moderator before it is listed.",
    "struck": "A moderator has struck this win from the leaderboards.",
    "banned": "A moderator has taken you off the leaderboards.",
    "offline": "You began this game offline, so it counts in your records but not on the "
    "leaderboards.",
}
GUEST_WITH_HELP = "You had help with this deal. Sign in, and the win is listed under “All wins”."
WHY = {
    Grade.first: "You won at the first try with no hints, so it counts on every leaderboard.",
    Grade.clean: "You won with no hints. It is not a first try, as you had this deal before.",
    Grade.all: "You had seen a hint, a review, a solution or someone else’s game of this deal, so "
    "it is listed only under “All wins”.",
}


class Rank(Struct):
    """The player's all-time rank. It may be owed to a better win than this one."""

    by: Metric
    wins: Wins
    rank: int
    this_game: bool


class Listing(Struct):
    status: Status
    clean: bool
    first: bool
    why: str
    ranks: list[Rank]


def listing_of(win: Result, grade: Grade, status: Status, player_id: int) -> Listing:
    ranks = []
    wins: Wins = "clean" if grade >= Grade.clean else "all"
    if status == "listed":
        metrics = metrics_of(DIFFICULTIES[win.difficulty])
        rows = own_rows([Leaderboard(win.difficulty, by) for by in metrics], wins, player_id)
        ranks = [Rank(each.by, wins, row.rank, row.game == win.pk) for each, row in rows.items()]
    why = WHY_NOT.get(status) or WHY[grade]
    if status == "guest" and grade == Grade.all:
        why = GUEST_WITH_HELP
    return Listing(status, grade >= Grade.clean, grade >= Grade.first, why, ranks)
