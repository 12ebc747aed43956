"""The leaderboards, the dailies and the ladder, narrowed to a club and ranked among its members."""

from msgspec import Struct

from contests.clubs.membership import players_in
from contests.clubs.summaries import rows_by_player
from contests.dailies.days import is_daily_id
from contests.hosting import contest_named
from contests.ladder.boards import By, LadderRow, board_among
from contests.ladder.climbing import require_ladder
from contests.models import Entry, Membership
from contests.standings.entrants import ContestRow, entrants
from contests.standings.placing import ENTRY, placed
from games.errors import NotFound
from leaderboard.best_wins import bring_up_to_date
from leaderboard.definitions import Leaderboard, Wins
from leaderboard.ranking import ROWS_A_PAGE, Page, page_among


class ClubDaily(Struct):
    """The members who entered a daily: the ranked wins, and then the others with no rank."""

    results: list[ContestRow]
    has_more: bool
    you: ContestRow | None


class ClubLadder(Struct):
    results: list[LadderRow]
    has_more: bool
    you: LadderRow | None


def leaderboard_of(own: Membership, leaderboard: Leaderboard, wins: Wins, start: int = 0) -> Page:
    return page_among(players_in(own.club_id), leaderboard, wins, start, own.player_id)


def daily_of(own: Membership, daily_id: str, start: int = 0) -> ClubDaily:
    """Gives the members' rows as the daily's own page has them, so a seal hides just as much."""
    if not is_daily_id(daily_id):
        raise NotFound("daily")
    daily, members = contest_named(daily_id), players_in(own.club_id)
    wins = placed(daily).filter(owner__in=members).values_list(ENTRY, flat=True)
    ranks: dict[int, int | None] = {entry: rank for rank, entry in enumerate(wins, 1)}
    entries = Entry.objects.filter(contest=daily.pk, stands=True, player__in=members)
    entry_of = dict(entries.order_by("pk").values_list("player", "pk"))
    ranks |= {entry: None for entry in entry_of.values() if entry not in ranks}
    names = rows_by_player(own)

    def rows(entry_ids: list[int]) -> list[ContestRow]:
        found = entrants(daily, {entry: ranks[entry] for entry in entry_ids})
        for each in found:
            if member := names.get(each.player_id):
                each.row.player = member.player
        return [each.as_seen_by(own.player_id, daily) for each in found]

    end = start + ROWS_A_PAGE
    yours = rows([entry_of[own.player_id]] if own.player_id in entry_of else [])
    return ClubDaily(rows(list(ranks)[start:end]), len(ranks) > end, next(iter(yours), None))


def ladder_of(own: Membership, cells: int, by: By = "streak", start: int = 0) -> ClubLadder:
    require_ladder(cells)
    bring_up_to_date(own.player_id)
    rows, end = board_among(players_in(own.club_id), cells, by), start + ROWS_A_PAGE
    return ClubLadder(list(rows.values())[start:end], len(rows) > end, rows.get(own.player_id))
