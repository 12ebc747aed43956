"""The leaderboards, the dailies and the ladder among a club's members, ready for one template."""

from django.urls import reverse
from django.utils import timezone

from contests.clubs.boards import daily_of, ladder_of, leaderboard_of
from contests.dailies.days import daily_id
from contests.ladder.boards import LadderRow
from contests.ladder.climbing import CELLS
from contests.models import Membership
from contests.standings.entrants import ContestRow
from frontend.clubs.choices import Choice
from frontend.clubs.listing import Line, Listing
from frontend.contests.wording import STATUSES
from frontend.ladder.overview import BOARDS as STREAKS
from frontend.ladder.wording import cells_name
from frontend.records.leaderboards import PERIODS
from frontend.records.wording import clock_time, grouped
from games.domain.difficulties import DIFFICULTIES, RATED
from leaderboard.definitions import Leaderboard, Metric
from leaderboard.ranking import ROWS_A_PAGE, Row

KINDS = {"leaderboard": "Best wins", "daily": "Daily", "ladder": "Ladder"}


def board_context(own: Membership, choice: Choice) -> dict[str, object]:
    read = {"leaderboard": _leaderboard, "daily": _daily, "ladder": _ladder}[choice.board]
    listing, context = read(own, choice)
    paging = choice.paging("boards", "start", ROWS_A_PAGE, has_more=listing.has_more)
    return context | paging | {"kinds": choice.pills("board", KINDS), "listing": listing}


def _leaderboard(own: Membership, choice: Choice) -> tuple[Listing, dict[str, object]]:
    is_rated = DIFFICULTIES[choice.difficulty].rated
    by: Metric = choice.by if is_rated else "score"
    chosen = Leaderboard(choice.difficulty, by, choice.period)
    rows, has_more, you = leaderboard_of(own, chosen, "clean", choice.start)
    headings = {"score": ["Score", "Time"], "moves": ["Moves", "Time"], "time": ["Time", "Moves"]}

    def line(row: Row) -> Line:
        shown = {"Score": grouped(row.score), "Moves": grouped(row.moves), "Time": _time(row)}
        return Line(row.rank, row.player, row.profile, [shown[each] for each in headings[by]])

    filters = [choice.pills("period", dict(PERIODS))]
    if is_rated:
        filters.append(choice.pills("by", {"moves": "Moves", "time": "Time"}))
    listing = Listing(headings[by], list(map(line, rows)), line(you) if you else None, has_more)
    return listing, {"filters": filters, "play_url": "/"}


def _daily(own: Membership, choice: Choice) -> tuple[Listing, dict[str, object]]:
    today = daily_id(timezone.now().date(), choice.daily)
    found = daily_of(own, today, choice.start)

    def line(row: ContestRow) -> Line:
        note = "" if row.rank else STATUSES[row.status]
        return Line(
            row.rank, row.player, row.profile, [grouped(row.moves), _time(row)], note, row.you
        )

    you = line(found.you) if found.you else None
    filters = [choice.pills("daily", {key: each.label for key, each in RATED.items()})]
    listing = Listing(["Moves", "Time"], list(map(line, found.results)), you, found.has_more)
    return listing, {"filters": filters, "play_url": reverse("contest", args=[today])}


def _ladder(own: Membership, choice: Choice) -> tuple[Listing, dict[str, object]]:
    found = ladder_of(own, choice.cells, choice.streaks, choice.start)
    order = 1 if choice.streaks == "streak" else -1

    def line(row: LadderRow) -> Line:
        return Line(
            row.rank, row.player, row.profile, [grouped(row.streak), grouped(row.best)][::order]
        )

    you = line(found.you) if found.you else None
    filters = [
        choice.pills("cells", {cells: cells_name(cells) for cells in CELLS}),
        choice.pills("streaks", STREAKS),
    ]
    headings = ["Streak", "Best"][::order]
    listing = Listing(headings, list(map(line, found.results)), you, found.has_more)
    return listing, {"filters": filters, "play_url": reverse("ladder", args=[choice.cells])}


def _time(row: Row | ContestRow) -> str:
    return clock_time(None if row.seconds is None else round(row.seconds * 1000), tenths=True)
