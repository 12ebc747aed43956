"""One page of a contest's standings, ready for its template."""

from typing import Any

from contests.standings.entrants import ContestRow
from contests.standings.summaries import Standings
from frontend.contests.wording import MARKS, statuses_in
from frontend.records.links import address
from frontend.records.wording import clock_time, grouped
from leaderboard.ranking import ROWS_A_PAGE


def standings_context(standings: Standings, start: int, reference: str) -> dict[str, Any]:
    """The rows and paging links. A portal's `reference` stays in the links from page to page."""

    def page_at(start: int) -> str:
        return address(f"/contests/{standings.id}", {"ref": reference, "start": start})

    you, results = standings.you, list(standings.results)
    if you and you.rank and not any(row.you for row in results):
        results.insert(0 if you.rank <= start else len(results), you)
    is_revealed = standings.deal is not None
    return {
        "start": start,
        "situation": _situation(standings),
        "own": you and _line(you, standings, is_revealed=True),
        "results": [_line(row, standings, is_revealed=is_revealed) for row in results],
        "others": [_line(row, standings, is_revealed=is_revealed) for row in standings.others],
        "previous_url": page_at(max(start - ROWS_A_PAGE, 0)) if start else None,
        "next_url": page_at(start + ROWS_A_PAGE) if standings.next else None,
        "next_url_if_more": page_at(start + ROWS_A_PAGE),
    }


def _situation(standings: Standings) -> dict[str, object]:
    """What the rest of the page was made from. Its script fetches it again when this changes."""
    fields = "status", "over", "sealed", "deal", "why_unranked"
    you = standings.you and {"status": standings.you.status}
    return {name: getattr(standings, name) for name in fields} | {"you": you}


def _line(row: ContestRow, standings: Standings, *, is_revealed: bool) -> dict[str, object]:
    elapsed_ms = None if row.seconds is None else round(row.seconds * 1000)
    return {
        "is_you": row.you,
        "rank": row.rank and grouped(row.rank),
        "player": row.player,
        "is_guest": row.guest,
        "has_profile": row.profile,
        "mark": MARKS.get(row.marked or ""),
        "status": row.status,
        "outcome": statuses_in(standings)[row.status],
        "cards_home": None if row.status == "won" else row.cards_home,
        "moves": grouped(row.moves),
        "time": clock_time(elapsed_ms, tenths=True),
        "elapsed_ms": elapsed_ms,
        "game": row.game if is_revealed else None,
        "is_private": not row.game,
    }
